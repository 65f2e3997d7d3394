/** A code block whose fence is longer than any run of backticks in it. */
export function codeBlock(text: string, language = 'text'): string {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}${language}\n${text.replace(/\n$/, '')}\n${fence}`;
}

export function table(heading: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|').replaceAll('\n', ' ')).join(' | ')} |`;
  return [heading, heading.map(() => '---'), ...rows].map(line).join('\n');
}

/** Text that was written for a model, in which `*`, `<` and `@` are literal outside backticks. */
export function literal(text: string): string {
  return text.replace(/`[^`]*`|[*<@{}[\]]/g, (match) => (match.length > 1 ? match : `\\${match}`));
}

export function sections(...parts: (string | undefined | false)[]): string {
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
