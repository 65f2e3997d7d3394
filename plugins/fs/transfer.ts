import { path, z } from '../../src/sdk';

/** The arguments of `copy_entry` and `move_entry`. The destination comes last, since its window runs the call. */
export const transferInput = {
  fromWorkspaceId: z.string().optional().describe("fromPath's workspace"),
  fromPath: path('The file or folder', { workspaceArgument: 'fromWorkspaceId', mustExist: true, follow: false }),
  toWorkspaceId: z.string().optional().describe("toPath's workspace"),
  toPath: path('Its full new path', { workspaceArgument: 'toWorkspaceId', follow: false }),
  overwrite: z.boolean().default(false).describe('Replace an existing toPath'),
};

export const transferOutput = z.object({ workspaceId: z.string(), path: z.string(), changeId: z.string() });
