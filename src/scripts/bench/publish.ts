import { writeFile } from 'node:fs/promises';
import { literal, table } from '../docs/markdown';
import { withRegions } from '../docs/regions';
import { chartOf } from './chart';
import { missed, rounded, type Figure } from './report';

const PAGE = 'docs/performance.md';

/** Writes the figures that have a target into the manual. */
export async function publish(all: readonly Figure[]): Promise<void> {
  const figures = all.filter(({ target }) => target !== undefined);
  const suites = [...new Set(figures.map(({ suite }) => suite))].sort();
  const tables = suites.map((name) => `### ${name}\n\n${tableOf(figures.filter(({ suite }) => suite === name))}`);
  await writeFile(PAGE, await withRegions(PAGE, { figures: tables.join('\n\n') }));
  await writeFile('docs/images/performance.svg', chartOf(figures));
  console.log(`Wrote ${figures.length} figures to ${PAGE}; ${figures.filter(missed).length} miss their target.`);
}

function tableOf(figures: readonly Figure[]): string {
  const cell = (figure: Figure | undefined): string => {
    if (!figure) return '';
    const value = rounded(figure.value) + (figure.times ? ` (${rounded(figure.times[0])} ms)` : '');
    return missed(figure) ? `**${value}**` : value;
  };
  const rows = [...new Map(figures.map((figure) => [figure.name, figure])).values()].map(
    ({ name, unit, target = 0 }) => [
      literal(name),
      unit,
      rounded(target),
      ...['headless', 'vscode'].map((host) =>
        cell(figures.find((figure) => figure.name === name && figure.host === host)),
      ),
    ],
  );
  return table(['Work', 'Unit', 'Target', 'Headless', 'VS Code'], rows);
}
