import fs from 'node:fs';
import { readFile } from 'node:fs/promises';
import { codeOf, GatewayError, messageOf } from '../../ports/errors';
import { pace } from './pace';
import type { Step, Summary, Surveyed } from './steps';

const VERSION = 1;
const ENTRIES_IN_A_LINE = 2000;

/** A record is one of these a line, in this order. `contents` belong to the step that follows them. */
type Line =
  | { readonly version: number; readonly claims: readonly string[] }
  | { readonly summary: Summary }
  | { readonly contents: readonly Surveyed[] }
  | { readonly step: Step }
  | { readonly committed: true };

export interface Recorded {
  readonly summary?: Summary;
  /** Each with the size that the record had before it. */
  readonly steps: { readonly step: Step; readonly offset: number }[];
  readonly committed: boolean;
}

/**
 * The record of a change in progress. Lines are small and go to the local disk, where a blocking write takes a
 * tenth of the time that handing it to a thread does.
 */
export class RecordWriter {
  private constructor(
    readonly path: string,
    private descriptor: number | undefined,
    public size: number,
  ) {}

  static create(path: string, claims: readonly string[]): RecordWriter {
    const record = new RecordWriter(path, fs.openSync(path, 'wx', 0o600), 0);
    try {
      record.append({ version: VERSION, claims });
    } catch (error) {
      record.discard();
      throw error;
    }
    return record;
  }

  static reopen(path: string): RecordWriter {
    const descriptor = fs.openSync(path, 'r+');
    return new RecordWriter(path, descriptor, fs.fstatSync(descriptor).size);
  }

  get isOpen(): boolean {
    return this.descriptor !== undefined;
  }

  append(line: Line): void {
    const bytes = Buffer.from(`${JSON.stringify(line)}\n`);
    try {
      for (let done = 0; done < bytes.length;) {
        done += fs.writeSync(this.descriptor ?? -1, bytes, done, bytes.length - done, this.size + done);
      }
    } catch (error) {
      throw journalError(error);
    }
    this.size += bytes.length;
  }

  async appendStep(step: Step): Promise<void> {
    const contents = 'contents' in step ? step.contents : undefined;
    for (let from = 0; contents && from < contents.length; from += ENTRIES_IN_A_LINE) {
      if (from > 0) await pace();
      this.append({ contents: contents.slice(from, from + ENTRIES_IN_A_LINE) });
    }
    this.append({ step: contents ? ({ ...step, contents: undefined } as Step) : step });
  }

  /** Forgets the steps that were taken back. Unlike a further line, this works on a full disk. */
  truncate(size: number): void {
    fs.ftruncateSync(this.descriptor ?? -1, size);
    this.size = size;
  }

  moveTo(path: string): void {
    this.close();
    fs.renameSync(this.path, path);
  }

  discard(): void {
    this.close();
    fs.rmSync(this.path, { force: true });
  }

  close(): void {
    if (this.descriptor !== undefined) fs.closeSync(this.descriptor);
    this.descriptor = undefined;
  }
}

/** What a record's change has locked. A record whose first line is not whole has locked nothing yet. */
export function readClaims(path: string): readonly string[] {
  const bytes = fs.readFileSync(path);
  const line = parse(bytes, 0, bytes.indexOf('\n'));
  return line && 'claims' in line ? line.claims : [];
}

export async function readRecord(path: string, { summaryOnly = false } = {}): Promise<Recorded> {
  const bytes = await readFile(path);
  const steps: Recorded['steps'] = [];
  let summary: Summary | undefined;
  let contents: Surveyed[] | undefined;
  let offset = 0;
  for (let from = 0; from < bytes.length && !(summaryOnly && summary); await pace()) {
    const to = bytes.indexOf('\n', from);
    const line = parse(bytes, from, to);
    if (!line || ('version' in line && line.version !== VERSION)) break;
    if ('committed' in line) return { summary, steps, committed: true };
    from = to + 1;
    if ('contents' in line) {
      (contents ??= []).push(...line.contents);
      continue;
    }
    if ('summary' in line) summary = line.summary;
    if ('step' in line) steps.push({ step: contents ? ({ ...line.step, contents } as Step) : line.step, offset });
    [contents, offset] = [undefined, from];
  }
  return { summary, steps, committed: false };
}

/** A crash can leave the last line unfinished. */
function parse(bytes: Buffer, from: number, to: number): Line | undefined {
  try {
    return to < 0 ? undefined : (JSON.parse(bytes.toString('utf8', from, to)) as Line);
  } catch {
    return undefined;
  }
}

export function journalError(error: unknown): GatewayError {
  if (error instanceof GatewayError) return error as GatewayError;
  if (codeOf(error) === 'ENOSPC' || codeOf(error) === 'EDQUOT') {
    return new GatewayError(
      'NO_SPACE',
      "The disk with the gateway's undo journal is full. Free some space and try again.",
    );
  }
  const message = `The undo journal cannot be written (${messageOf(error)}). Ask the user to check the state folder.`;
  return new GatewayError('UNAVAILABLE', message, { cause: error });
}
