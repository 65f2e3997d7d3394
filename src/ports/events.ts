/** What a registration returns, to undo it. */
export interface Subscription {
  dispose(): void;
}

/** The listeners of one event. */
export class Listeners<T = void> {
  private readonly listeners = new Set<(value: T) => void>();

  readonly add = (listener: (value: T) => void): Subscription => {
    this.listeners.add(listener);
    return { dispose: () => void this.listeners.delete(listener) };
  };

  notify(value: T): void {
    for (const listener of [...this.listeners]) listener(value);
  }
}
