import { GatewayError, path, z, type Call, type Changes, type Parsed } from '../../src/sdk';

/** Clients give up on a call after 60 s, and taking back half a copy takes time too. */
const AGENT_LIMIT_MS = 45_000;

/** The arguments of `copy_entry` and `move_entry`. The destination comes last, since its window runs the call. */
export const transferInput = {
  fromWorkspaceId: z.string().optional().describe("fromPath's workspace"),
  fromPath: path('The file or folder', { workspaceArgument: 'fromWorkspaceId', mustExist: true, follow: false }),
  toWorkspaceId: z.string().optional().describe("toPath's workspace"),
  toPath: path('Its full new path', { workspaceArgument: 'toWorkspaceId', follow: false }),
  overwrite: z.boolean().default(false).describe('Replace an existing toPath'),
};

export const transferOutput = z.object({ workspaceId: z.string(), path: z.string(), changeId: z.string() });

export async function transfer(
  kind: 'copy' | 'move',
  { fromPath: from, toPath: to, overwrite }: Parsed<typeof transferInput>,
  changes: Changes,
  { access, signal }: Pick<Call, 'access' | 'signal'>,
): Promise<z.infer<typeof transferOutput>> {
  const limit = new AbortController();
  const giveUp = (): void =>
    limit.abort(
      new GatewayError('TIMEOUT', `The ${kind} passed its limit of 45 s. Do it in parts, or in the terminal.`),
    );
  const timer = access.audience === 'agent' ? setTimeout(giveUp, AGENT_LIMIT_MS) : undefined;
  try {
    const { id } = await changes.apply([{ kind, from, to, overwrite }], {
      signal: AbortSignal.any([signal, limit.signal]),
    });
    return { workspaceId: to.workspace.id, path: to.relative, changeId: id };
  } finally {
    clearTimeout(timer);
  }
}
