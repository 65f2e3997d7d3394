import type { Budget } from '../../../src/sdk';
import { LinePage, type LineRequest, type Lines } from '../reading/line-page';
import { formatJson, valueOf } from './format';
import { select } from './select';

export { JsonFault } from './tokens';

/** The most of the budget that `value` may take. It cannot be paged, as `content` can. */
const VALUE_SHARE = 0.5;

/** The part of a JSON text that `keys` lead to: a page of its lines and, in a JSON result that has room, its value. */
export async function readJson(
  text: string,
  { keys, pretty, offset, character }: Pick<LineRequest, 'offset' | 'character'> & { keys: string[]; pretty: boolean },
  { budget, signal }: { budget: Budget; signal: AbortSignal },
): Promise<Lines & { value?: unknown }> {
  const json = await select(text, keys, signal);
  const parsed = budget.format === 'json' ? await valueOf(json, budget.bytes * VALUE_SHARE, signal) : undefined;
  const room = { ...budget, bytes: budget.bytes - (parsed?.bytes ?? 0) };
  const page = new LinePage({ offset, character, limit: Infinity, withLineNumbers: true }, room);
  let line = 1;
  await formatJson(json, pretty, signal, (lead, source) => {
    const lineEnd = lead.indexOf('\n');
    if (line >= offset) page.add(lead + source);
    else if (lineEnd >= 0 && ++line === offset) page.add(lead.slice(lineEnd + 1) + source);
    return !page.full;
  });
  return { ...page.finish(), ...(parsed && { value: parsed.value }) };
}
