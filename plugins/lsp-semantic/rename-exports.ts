import { reach, type EditStep, type Inquiry, type Resource, type Swept, type TextEdit } from '../../src/sdk';
import type { Target } from './position';

/**
 * TypeScript stops a rename at `export { old }`, which it turns into `new as old`, and so leaves every importer with
 * the old name. This renames on from each such place, and gives all the edits together.
 */
export async function throughExports(
  first: Swept<EditStep>,
  { oldName, newName }: { oldName: string; newName: string },
  from: (target: Target) => Promise<Swept<EditStep>>,
  inquiry: Inquiry,
): Promise<Swept<EditStep>> {
  if (first.items.some(({ kind }) => kind !== 'edit')) return first;
  const files = new Map<Resource, Map<string, TextEdit>>();
  const unlinked = new Set<Resource>();
  const stops: { resource: Resource; edit: TextEdit }[] = [];
  const add = (swept: Swept<EditStep>): void => {
    for (const file of swept.unlinked) unlinked.add(file);
    for (const { resource, edits } of swept.items.filter((step) => step.kind === 'edit')) {
      const known = files.get(resource) ?? new Map<string, TextEdit>();
      files.set(resource, known);
      for (const edit of edits) {
        const place = `${edit.range.start.line}:${edit.range.start.character}`;
        const earlier = known.get(place);
        if (!earlier) {
          known.set(place, edit);
          if (edit.newText === `${newName} as ${oldName}`) stops.push({ resource, edit });
        } else if (earlier.newText !== edit.newText && edit.newText === `${oldName} as ${newName}`) {
          // Both sides of the export now have the new name.
          known.set(place, { ...edit, newText: newName });
        }
      }
    }
  };

  add(first);
  // The list grows while it is read.
  for (const { resource, edit } of stops) {
    const path = await reach(resource, inquiry);
    if (typeof path === 'object') add(await from({ ...(await inquiry.open(path)), position: edit.range.start }));
  }
  return {
    items: Array.from(files, ([resource, edits]) => ({ kind: 'edit', resource, edits: [...edits.values()] })),
    unlinked: [...unlinked].filter((file) => !files.has(file)),
  };
}
