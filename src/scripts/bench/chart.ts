import { rounded, rowsOf, type Figure } from './report';

const CHARTED = ['search', 'reads', 'changes', 'windows', 'export', 'terminal'];
const [LABELS, SCALE, LONGEST, ROW, TOP] = [470, 90, 4, 24, 34];
const COLOURS = { headless: '#1f4fd8', vscode: '#12a37f' };

const escaped = (text: string): string => text.replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** An SVG of the ratios to a floor or a peer: a bar for each host, and a mark at the target. */
export function chartOf(all: readonly Figure[]): string {
  const figures = CHARTED.flatMap((name) =>
    all.filter(({ suite, times, target = 0 }) => suite === name && times && target <= LONGEST),
  );
  const rows = rowsOf(figures);
  const x = (ratio: number): string => rounded(LABELS + Math.min(ratio, LONGEST) * SCALE);
  const [width, height] = [LABELS + LONGEST * SCALE + 50, TOP + rows.length * ROW + 10];
  const shapes = rows.flatMap((row, index) => {
    const [{ name, unit, target = 0 }] = row;
    const y = TOP + index * ROW;
    const bars = row.map(({ host, value }) => {
      const top = y + (host === 'headless' ? 5 : 15);
      const label = `<text x="${x(Math.max(value, target))}" dx="4" y="${top + 3}" font-size="9">${rounded(value)}</text>`;
      return `<path d="M${LABELS} ${top}H${x(value)}" stroke="${COLOURS[host]}" stroke-width="9"/>${label}`;
    });
    const label = `<text x="${LABELS - 8}" y="${y + 14}" text-anchor="end">${escaped(`${name} (${unit})`)}</text>`;
    return [label, ...bars, `<path d="M${x(target)} ${y}v20" stroke="#d1242f" stroke-width="2"/>`];
  });
  const legend = `<text x="${LABELS}" y="20"><tspan fill="${COLOURS.headless}">■ headless</tspan> <tspan fill="${COLOURS.vscode}">■ VS Code</tspan> <tspan fill="#d1242f">| target</tspan> (shorter is better)</text>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="#fff"/>
${[legend, ...shapes].join('\n')}
</svg>
`;
}
