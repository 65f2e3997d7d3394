import { z } from 'zod/v3';
import type { GatewayError } from '../ports/errors';
import type { Located, LocateOptions } from '../workspace/paths';

export interface PathOptions extends LocateOptions {
  /** The argument that names this path's workspace, where it is not `workspaceId`. */
  readonly workspaceArgument?: string;
}

/** What parsing leaves in the place of a path argument, for the pipeline to locate. */
export class PathRequest {
  constructor(
    readonly text: string,
    readonly options: PathOptions,
    readonly settled: boolean,
  ) {}
}

/** A path argument. The caller sends text; `run` gets a path that is located and checked. */
export function path(description: string, options: PathOptions = {}): z.ZodType<Located, z.ZodTypeDef, string> {
  return pathSchema(description, options, false);
}

/** One path among several. If it is refused, `run` gets the failure in its place and can go on with the others. */
export function settledPath(
  description: string,
  options: PathOptions = {},
): z.ZodType<Located | { readonly given: string; readonly error: GatewayError }, z.ZodTypeDef, string> {
  return pathSchema(description, options, true);
}

function pathSchema<T>(
  description: string,
  options: PathOptions,
  settled: boolean,
): z.ZodType<T, z.ZodTypeDef, string> {
  // The mark is in the parsed value, not on the schema, so it survives .optional(), .describe() and nesting.
  return z
    .string()
    .transform((text) => new PathRequest(text, options, settled) as T)
    .describe(description);
}

/** Each path argument in a parsed input, with a way to put something in its place. */
export function pathRequestsIn(input: unknown): { request: PathRequest; replace: (value: unknown) => void }[] {
  if (typeof input !== 'object' || input === null) return [];
  const holder = input as Record<string, unknown>;
  return Object.entries(holder).flatMap(([key, value]) =>
    value instanceof PathRequest
      ? [{ request: value, replace: (located: unknown) => void (holder[key] = located) }]
      : pathRequestsIn(value),
  );
}
