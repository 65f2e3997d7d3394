import { codeOf, z, type Access, type OpenDocument, type Paths } from '../../src/sdk';

export const documentOutput = z.object({
  workspaceId: z.string(),
  path: z.string(),
  languageId: z.string(),
  version: z.number().describe("The editor's count of its changes"),
  dirty: z.boolean().describe('Whether it has unsaved text'),
});
export type ShownDocument = z.infer<typeof documentOutput>;

export const NO_EDITOR = 'No editor: this gateway runs headless.';

/** Undefined for a document that the caller may not see, or that is not a file of a workspace. */
export async function showDocument(
  document: OpenDocument,
  paths: Paths,
  access: Access,
): Promise<ShownDocument | undefined> {
  const { resource, languageId, version, dirty } = document;
  try {
    const { workspace, relative } = await paths.ofResource(resource, access);
    return { workspaceId: workspace.id, path: relative, languageId, version, dirty };
  } catch (error) {
    if (codeOf(error) === 'DENIED' || codeOf(error) === 'OUTSIDE_WORKSPACE') return undefined;
    throw error;
  }
}

export function renderDocument({ path, languageId, version, dirty }: ShownDocument): string {
  return `${path} (${languageId}, version ${version}${dirty ? ', unsaved' : ''})`;
}
