/**
 * The parts of a symbol's name, whichever way a caller or a server writes it: `Room.floor`, `Room::floor`,
 * `floor(int)`, `(get) floor` and `(*Room).floor` all end in `floor`.
 */
export function nameParts(name: string): string[] {
  const bare = name
    .trim()
    .replace(/^\((get|set)\) /, '')
    .replace(/^\(\*?([^()]+)\)\./, '$1.');
  const signature = bare.search(/(?<=[\p{ID_Continue}$])[(<]/u);
  const plain = signature > 0 && /[)>]$/.test(bare) ? bare.slice(0, signature) : bare;
  // A dot that starts a part is its own, as in the CSS selector `.card`.
  const parts = plain.split(/(?<=[^\s.:])(?:\.|::)(?=[^\s.:])/);
  return plain === '' ? [] : parts;
}

/** Whether `wanted` is the end of a symbol's full name. */
export function endsWithParts(full: readonly string[], wanted: readonly string[]): boolean {
  const skipped = full.length - wanted.length;
  return wanted.length > 0 && skipped >= 0 && wanted.every((part, index) => part === full[skipped + index]);
}
