/** The codes that any tool may fail with. A tool declares further ones in its `errors`. */
export type SharedCode =
  | 'INVALID_INPUT'
  | 'NOT_FOUND'
  | 'EXISTS'
  | 'OUTSIDE_WORKSPACE'
  | 'DENIED'
  | 'TOO_LARGE'
  | 'CONFLICT'
  | 'UNSAVED_CHANGES'
  | 'AMBIGUOUS_WORKSPACE'
  | 'UNSUPPORTED'
  | 'TIMEOUT'
  | 'NO_SPACE'
  | 'CANCELLED'
  | 'UNAVAILABLE'
  | 'INTERNAL';

/** Messages quote their input, which can be of any size. This keeps them inside the text budget in any script. */
const MAX_MESSAGE_LENGTH = 6000;

/**
 * A failure that a user can act on. The message says what happened, then what to do.
 * A code that is not shared must be named, so that a typo does not compile: `new GatewayError<'NO_MATCH'>(…)`.
 */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it is what checks `code`
export class GatewayError<Code extends string = SharedCode> extends Error {
  readonly code: string;

  constructor(code: NoInfer<Code>, message: string, options?: ErrorOptions) {
    const half = MAX_MESSAGE_LENGTH / 2;
    super(
      message.length > MAX_MESSAGE_LENGTH ? `${message.slice(0, half)} … ${message.slice(-half)}` : message,
      options,
    );
    this.code = code;
  }

  override toString(): string {
    return `${this.code}: ${this.message}`;
  }

  toJSON(): { code: string; message: string } {
    return { code: this.code, message: this.message };
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a coded error, ours or the system's (`ENOENT`). */
export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}

/** Gives whatever was thrown a code. */
export function toGatewayError(error: unknown): GatewayError {
  if (error instanceof GatewayError) return error as GatewayError;
  const name = error instanceof Error ? error.name : '';
  if (name === 'AbortError') return new GatewayError('CANCELLED', 'The call was cancelled.');
  if (name === 'TimeoutError') return new GatewayError('TIMEOUT', 'The call took too long. Ask for less at a time.');
  return new GatewayError('INTERNAL', `${messageOf(error)}. The gateway's log has the details.`, { cause: error });
}
