import { codeOf, GatewayError, reach, type Inquiry } from '../../src/sdk';
import type { Target } from './position';

/** A hover quotes the declaration, so it is refused for a symbol of a denied file. */
export async function hoverAt({ document, position, path }: Target, inquiry: Inquiry): Promise<string> {
  const hover = (await document.hover(position)).trim();
  if (hover === '' || !inquiry.scope.some(({ root }) => path.rules.mayDenyWithin(root))) return hover;
  const definitions = await document.locations('definition', position).catch((error: unknown) => {
    if (codeOf(error) !== 'NO_PROVIDER') throw error;
    return [];
  });
  for (const { resource } of definitions) {
    if ((await reach(resource, inquiry)) !== 'denied') continue;
    throw new GatewayError('DENIED', "That symbol is declared in a file that is off limits by the user's settings.");
  }
  return hover;
}

/** The code that a hover starts with, on one line. */
export function signatureIn(hover: string): string {
  return (/```.*\n([^]*?)```/.exec(hover)?.[1] ?? hover.split('\n', 1).join('')).replace(/\s+/g, ' ').trim();
}
