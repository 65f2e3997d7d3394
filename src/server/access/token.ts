import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { link, readFile, rm, writeFile } from 'node:fs/promises';
import nodePath from 'node:path';
import { z } from 'zod/v3';
import { codeOf, GatewayError } from '../../ports/errors';

const stored = z.object({ version: z.literal(1), token: z.string().min(16) });

export function newSecret(): string {
  return randomBytes(24).toString('base64url');
}

/** Compares in constant time. */
export function isSecret(shown: string | undefined, secret: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return shown !== undefined && timingSafeEqual(digest(shown), digest(secret));
}

export function bearerOf(authorization: string | undefined): string | undefined {
  return /^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1];
}

/** The MCP port's token, which all of a user's gateways share. It is made on first use. */
export async function userToken(stateFolder: string): Promise<string> {
  const file = nodePath.join(stateFolder, 'token.json');
  const text = await readFile(file, 'utf8').catch(async (error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw error;
    await create(file);
    return readFile(file, 'utf8');
  });
  try {
    return stored.parse(JSON.parse(text)).token;
  } catch {
    throw new GatewayError('INTERNAL', `${file} is damaged, or from a newer release. Delete it to get a new token.`);
  }
}

// Linking fails if another window got there first, and never shows a half-written file.
async function create(file: string): Promise<void> {
  const draft = `${file}.${newSecret()}`;
  await writeFile(draft, JSON.stringify({ version: 1, token: newSecret() }), { mode: 0o600 });
  try {
    await link(draft, file);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  } finally {
    await rm(draft);
  }
}
