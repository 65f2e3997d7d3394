import type { Subscription } from './events';
import type { Resource } from './resource';
import { token } from './token';

export interface Root {
  readonly name: string;
  readonly uri: string;
  /** The folder as the user opened it, which may lead through links. */
  readonly resource: Resource;
}

/** The folders that the user opened. */
export interface Roots {
  list(): readonly Root[];
  onChange(listener: () => void): Subscription;
}
export const Roots = token<Roots>('Roots');
