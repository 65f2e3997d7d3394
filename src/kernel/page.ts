import { z } from 'zod/v3';

/** How much a result may hold, and the form in which it is measured. */
export interface Budget {
  readonly format: 'text' | 'json';
  /** For the body of a result, in UTF-8 bytes. Room for a heading and the closing line is already taken off. */
  readonly bytes: number;
}

export const MAX_RESULT_BYTES = { text: 24 * 1024, json: 16 * 1024 * 1024 } as const;

export function budgetFor(format: Budget['format']): Budget {
  return { format, bytes: MAX_RESULT_BYTES[format] - (format === 'text' ? 1024 : 16 * 1024) };
}

/** The `offset` and `limit` arguments of a paged tool. */
export function pageInput(limit: number): { offset: z.ZodDefault<z.ZodNumber>; limit: z.ZodDefault<z.ZodNumber> } {
  return {
    offset: z.number().int().min(1).default(1).describe('First item, from 1'),
    limit: z.number().int().min(1).default(limit).describe('Most items'),
  };
}

/** The paging fields of a paged tool's result. */
export const pageOutput = {
  truncated: z.boolean().describe('Whether more follows'),
  nextOffset: z.number().nullable().describe('The offset that continues from here'),
};

export interface Page<T> {
  items: T[];
  truncated: boolean;
  nextOffset: number | null;
}

export interface PageRequest {
  readonly offset: number;
  readonly limit: number;
  /** Give this when `items` is not the whole list but starts at `offset`: the whole list's length. */
  readonly total?: number;
}

/**
 * Takes the items from `offset` that fit both `limit` and the budget, and at least one, so that paging always advances.
 * `render` gives an item's share of the text form; `clip` whatever in it has no bound.
 */
export function page<T>(
  items: readonly T[],
  { offset, limit, total }: PageRequest,
  budget: Budget,
  render: (item: T, previous: T | undefined) => string,
): Page<T> {
  const start = total === undefined ? offset - 1 : 0;
  const taken: T[] = [];
  let room = budget.bytes;
  for (const item of items.slice(start, start + limit)) {
    room -= Buffer.byteLength(budget.format === 'text' ? render(item, taken.at(-1)) : JSON.stringify(item)) + 1;
    if (room < 0 && taken.length > 0) break;
    taken.push(item);
  }
  const truncated = offset - 1 + taken.length < (total ?? items.length);
  return { items: taken, truncated, nextOffset: truncated ? offset + taken.length : null };
}

/** The longest start of `text` that fits in `bytes` of UTF-8. No character is split. */
export function clip(text: string, bytes: number): string {
  if (text.length * 3 <= bytes) return text;
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(Math.max(0, bytes))).read);
}

/** Closes a text result with its paging fields, ids and statuses. Fields with no value are left out. */
export function withFooter(body: string, fields: Record<string, string | number | boolean | null | undefined>): string {
  const pairs = Object.entries(fields).flatMap(([name, value]) =>
    value === undefined || value === null || value === '' ? [] : [`${name}=${String(value)}`],
  );
  if (pairs.length === 0) return body;
  return `${body}${body === '' || body.endsWith('\n') ? '' : '\n'}[${pairs.join(' ')}]`;
}
