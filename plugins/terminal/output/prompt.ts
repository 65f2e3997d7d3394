/** The end of a question, or of an interpreter's prompt. */
const ASKS = /(?:[?:>$#›»❯：？]|\[[^\]\n]*[a-z][^\]\n]*\]|\([^)\n]*\) ) ?$/i;
const ASKS_IN_WORDS = /\by(?:es)?\/no?\b|press (?:any key|enter|return)|^\.{3} $/i;
/** How the usual prompt libraries mark an open question, and the chosen line of a menu. */
const MENU = /^\s*(?:[?◆] \S|❯ )/m;

/** Whether the last lines of some output read as a request for input. */
export function looksLikePrompt(lastLines: string): boolean {
  const unfinished = lastLines.slice(lastLines.lastIndexOf('\n') + 1).slice(-200);
  const last = lastLines.trimEnd().split('\n').at(-1) ?? '';
  return ASKS.test(unfinished) || ASKS_IN_WORDS.test(unfinished || last) || last.endsWith('?') || MENU.test(lastLines);
}
