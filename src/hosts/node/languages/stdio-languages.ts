import { service, token } from '../../../ports/token';

/** The values of `--language-server`. */
export const LanguageServerFlags = token<readonly string[]>('LanguageServerFlags');

@service()
export class StdioLanguages {}
