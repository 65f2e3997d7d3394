import 'reflect-metadata';
import { Lifecycle, scoped } from 'tsyringe';

export { inject } from 'tsyringe';

/** Names an interface in the container. The brand carries its type, which tsyringe's own token type loses. */
export type Token<T> = symbol & { readonly provides?: T };

/** A class that the container can build. */
export type ServiceClass<T> = new (...dependencies: never[]) => T;

export function token<T>(name: string): Token<T> {
  return Symbol(name);
}

/**
 * Marks a class as a service: one instance for each gateway, built on first use, with its constructor's
 * parameters injected. Its `dispose()` method, if it has one, runs when the gateway stops.
 */
export function service(): (target: ServiceClass<unknown>) => void {
  // Not `@singleton()`, whose instance every gateway in the process would share.
  return scoped(Lifecycle.ContainerScoped);
}
