import type { IncomingMessage, ServerResponse } from 'node:http';
import type { z } from 'zod/v3';
import type { GatewayError, SharedCode } from '../ports/errors';
import type { OpenFile } from '../ports/file-system';
import type { ServiceClass, Token } from '../ports/token';
import type { Access } from '../workspace/access';
import type { Budget } from './page';

/** What a call does. It gives the MCP annotations; read-only mode allows `read` alone. */
export type Effect = 'read' | 'write' | 'execute';

/** The services that a tool needs, by the names that `run` gets them under. */
export type Uses = Record<string, ServiceClass<unknown> | Token<unknown>>;

export type Resolved<U extends Uses> = {
  [Name in keyof U]: U[Name] extends ServiceClass<infer T> ? T : U[Name] extends Token<infer T> ? T : unknown;
};

/** The arguments as `run` gets them: defaults filled in, paths located. */
export type Parsed<Input extends z.ZodRawShape> = z.output<z.ZodObject<Input>>;

/** The arguments as a caller sends them. */
export type Arguments<Input extends z.ZodRawShape> = z.input<z.ZodObject<Input>> & { workspaceId?: string };

/** The one call that is being served. */
export interface Call<Code extends string = never> {
  /** Aborts when the caller cancels or goes away. */
  readonly signal: AbortSignal;
  readonly access: Access;
  readonly budget: Budget;
  /** Tells a client that asked for it how the work is going. */
  readonly progress: (message: string) => void;
  /** An error to throw, which says what happened and ends with the tool's note for the code. */
  readonly error: (code: Code | SharedCode, whatHappened: string) => GatewayError;
}

/** A call that runs as a test, and is printed with its real output in the reference. */
export type Example<Input = Record<string, unknown>, Code extends string = string> = {
  /** The workspace to run in. A name that ends in `/` is an empty folder. */
  readonly files?: Readonly<Record<string, string | Uint8Array>>;
  /** Calls to make first. In later arguments, `$name` stands for the field `name` of their results. */
  readonly before?: readonly { readonly tool: string; readonly input: Record<string, unknown> }[];
  readonly input: Input;
} & (
  | { /** Text that the result holds. */ readonly shows: string }
  | { /** The code it fails with. */ readonly fails: Code }
);

/** What tools and byte routes have in common. */
export interface Declaration<Input extends z.ZodRawShape = z.ZodRawShape, U extends Uses = Uses> {
  /** What it is for, in a sentence or two. */
  readonly summary: string;
  readonly effect: Effect;
  /** The arguments. The kernel adds `workspaceId`, unless `routeBy` names a required argument. */
  readonly input: Input;
  readonly uses?: U;
  /** The argument whose id (see `Ids`) says which window runs the call. Without one, the workspace does. */
  readonly routeBy?: NoInfer<keyof Input & string>;
}

export interface Tool<
  Name extends string = string,
  Input extends z.ZodRawShape = z.ZodRawShape,
  Output extends z.AnyZodObject = z.AnyZodObject,
  U extends Uses = Uses,
  Code extends string = string,
> extends Declaration<Input, U> {
  /** In snake case. The file is named the same, with hyphens. */
  readonly name: Name;
  /** More Markdown for the reference page. Models are not sent it. */
  readonly details?: string;
  /** Whether the tool is in the `core` set. */
  readonly core?: boolean;
  /** For a tool that only reads, but serves tools that read-only mode removes. */
  readonly hiddenWhenReadOnly?: boolean;
  readonly output: Output;
  /** The common errors: for each code, a short note on what to do. */
  readonly errors?: Readonly<Record<Code, string>>;
  readonly examples: readonly Example<NoInfer<Arguments<Input>>, NoInfer<Code> | SharedCode>[];
  run(
    input: Parsed<Input>,
    services: Resolved<U>,
    call: Call<NoInfer<Code>>,
  ): Promise<z.output<Output>> | z.output<Output>;
  /** The compact form that a model reads. */
  text(result: z.output<Output>): string;
  /** A picture to show the model beside the text. */
  image?(result: z.output<Output>): { data: string; mimeType: string } | undefined;
  /**
   * Makes a call that names no workspace run in every window, and joins their results. If the tool takes `offset` and
   * `limit`, each window is asked for all up to the end of that page, for `merge` to cut the page from.
   */
  merge?(results: z.output<Output>[], budget: Budget, input: Parsed<Input>): z.output<Output>;
}

/** Declares a tool, as the default export of `plugins/<plugin>/tools/<tool-name>.ts`. */
export function defineTool<
  const Name extends string,
  Input extends z.ZodRawShape,
  Output extends z.AnyZodObject,
  U extends Uses = Record<string, never>,
  Code extends string = never,
>(tool: Tool<Name, Input, Output, U, Code>): Tool<Name, Input, Output, U, Code> {
  return tool;
}

/** A file for the server to send, with ranges, an ETag and safe headers. The server closes it. */
export interface Download {
  readonly file: OpenFile;
  readonly name: string;
  /** Default: the type that the name implies. */
  readonly mimeType?: string;
  readonly attachment: boolean;
}

/** The HTTP exchange of a byte route. */
export interface Exchange {
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
}

/** `handled` means that the route wrote the response itself. */
export type RouteReply = { readonly download: Download } | { readonly json: object } | 'handled';

/** An HTTP route for bytes. Its path parameters and query are its input, checked like a tool's. */
export interface Route<Input extends z.ZodRawShape = z.ZodRawShape, U extends Uses = Uses> extends Declaration<
  Input,
  U
> {
  readonly methods: readonly ('GET' | 'HEAD' | 'POST' | 'PUT' | 'PATCH' | 'DELETE' | 'OPTIONS')[];
  /** Below `/api`, in the syntax of `@koa/router`: `/exports/:jobId`. */
  readonly path: string;
  /** The tool that this route stands in for. An agent who is not offered the tool is refused the route too. */
  readonly tool: string;
  /** Further input, for a protocol that carries it in headers. */
  fromHeaders?(headers: IncomingMessage['headers']): Record<string, unknown>;
  run(input: Parsed<Input>, services: Resolved<U>, call: Call & Exchange): Promise<RouteReply>;
}

/** Declares a byte route, for a plugin's `routes`. */
export function defineRoute<Input extends z.ZodRawShape, U extends Uses = Record<string, never>>(
  route: Route<Input, U>,
): Route {
  return route;
}

export interface Plugin {
  /** The name of its folder. */
  readonly name: string;
  readonly summary: string;
  readonly routes?: readonly Route[];
}

/** Declares a plugin, as the default export of `plugins/<plugin>/plugin.ts`. */
export function definePlugin(plugin: Plugin): Plugin {
  return plugin;
}
