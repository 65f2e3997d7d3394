import { readFile } from 'node:fs/promises';
import { format, resolveConfig } from 'prettier';

/** A written page, with each `<!-- generated: name -->` … `<!-- end -->` region filled in afresh. */
export async function withRegions(file: string, regions: Readonly<Record<string, string>>): Promise<string> {
  const filled = (await readFile(file, 'utf8')).replace(
    /(<!-- generated: (\w+) -->)[^]*?(<!-- end -->)/g,
    (_, start: string, name: string, end: string) => `${start}\n\n${regions[name] ?? ''}\n\n${end}`,
  );
  return format(filled, { ...(await resolveConfig(file)), filepath: file });
}
