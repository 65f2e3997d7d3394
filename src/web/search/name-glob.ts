/** A glob for names that hold the text, in either case. With `*` or `?` in it, the text is the whole name. */
export function nameGlob(text: string): string {
  const pattern = text.replace(/[\p{L}()[\]{}|+@$]/gu, (character) => {
    const cases = new Set([character.toLowerCase(), character.toUpperCase(), character]);
    const single = [...cases].filter((one) => one.length === 1);
    // A class, not a backslash, which is a path separator on Windows.
    return single.length > 1 || !/\p{L}/u.test(character) ? `[${single.join('')}]` : character;
  });
  const whole = /[*?]/.test(text) ? pattern : `*${pattern}*`;
  return text.includes('/') ? `**/${whole}` : whole;
}
