/** The length of a text in o200k tokens. */
export async function tokensIn(text: string): Promise<number> {
  return (await import('gpt-tokenizer/encoding/o200k_base')).countTokens(text);
}
