import type { Indentation } from '../../ports/languages';

/** How a text is indented already, so that formatting one line does not rewrite them all. */
export function indentationOf(text: string): Indentation {
  const steps = new Map<number, number>();
  let [tabs, spaces, previous] = [0, 0, 0];
  // The lines of a block comment start with a star, one column in.
  for (const [, indent = ''] of text.slice(0, 200_000).matchAll(/^([ \t]*)[^\s*]/gm)) {
    if (indent.startsWith('\t')) tabs++;
    else if (indent !== '') spaces++;
    const step = indent.length - previous;
    if (step >= 2 && step <= 8 && !indent.includes('\t')) steps.set(step, (steps.get(step) ?? 0) + 1);
    previous = indent.length;
  }
  if (tabs > spaces) return { tabSize: 4, insertSpaces: false };
  const [commonest] = [...steps].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  return { tabSize: commonest?.[0] ?? 2, insertSpaces: true };
}
