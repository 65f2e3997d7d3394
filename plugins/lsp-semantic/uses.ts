import { sweep, type Inquiry, type LanguageDocument, type SourceRange, type Swept } from '../../src/sdk';
import type { Target } from './position';

export function nameAt({ source, position }: Target): string {
  return source.lines.wordAt(position);
}

/** Asks for places that may be anywhere in the workspace. */
export function findEverywhere<T extends SourceRange>(
  target: Target,
  inquiry: Inquiry,
  ask: (document: LanguageDocument) => Promise<T[]>,
): Promise<Swept<T>> {
  return sweep(inquiry, {
    subject: target,
    position: target.position,
    text: nameAt(target),
    ask: ({ document }) => ask(document),
    aliases: (item) => [item],
  });
}
