import { writeFile } from 'node:fs/promises';
import { literal, table } from '../docs/markdown';
import { withRegions } from '../docs/regions';
import { chartOf } from './chart';
import { missed, rounded, rowsOf, type Figure } from './report';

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
  const rows = rowsOf(figures).map((row) => {
    const [{ name, unit, target = 0 }] = row;
    const cells = ['headless', 'vscode'].map((host) => cell(row.find((figure) => figure.host === host)));
    return [literal(name), unit, rounded(target), ...cells];
  });
  return table(['Work', 'Unit', 'Target', 'Headless', 'VS Code'], rows);
}
