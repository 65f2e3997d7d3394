import { GatewayError } from '../../ports/errors';
import { decodeInSlices, detectEncoding, MAX_TEXT_BYTES, versionInSlices } from '../text';
import { readWhole } from './contents';
import type { ChangedFile, Operation } from './operation';
import { refuseReadOnly, type Plan, type Spot } from './plan';
import { shortDiff } from './short-diff';
import { encodeExactly, spliceBytes, type StoredText } from './splice-bytes';
import { applySplices, reverseOf, settle, splicesBetween } from './splices';
import type { Entry } from './view';

const UTF_8 = { name: 'utf-8', bomLength: 0 };
/** A longer text is never read whole, so nobody has a use for its version. */
const MAX_VERSIONED_LENGTH = 8 * 1024 * 1024;

export type Outcome = Omit<ChangedFile, 'path' | 'from'>;
type Edit = Pick<Extract<Operation, { kind: 'edit' }>, 'edit' | 'ifVersion' | 'encoding'>;
type Write = Extract<Operation, { kind: 'write' }>;

/** Undefined if the edit changes nothing. */
export async function planEdit(plan: Plan, spot: Spot, operation: Edit): Promise<Outcome | undefined> {
  const entry = await existing(plan, spot);
  const stored = await decoded(await bytesOf(plan, spot, entry), operation.encoding);
  const unsavedText = entry.unsavedText ?? plan.view.unsavedIn(entry)?.text();
  const text = unsavedText ?? stored.text;
  await refuseStale(spot, operation.ifVersion, text);
  const splices = await settle(text, await operation.edit(text), spot.name);
  if (splices.length === 0) return undefined;

  const unsaved = unsavedText !== undefined;
  const edited = unsaved || text.length <= MAX_VERSIONED_LENGTH ? await applySplices(text, splices) : undefined;
  const version = edited === undefined ? undefined : await versionInSlices(edited);
  if (unsaved) {
    refuseReadOnly(spot, entry);
    for (const splice of splices) encodeExactly(splice.text, stored.encoding, spot.name);
    const versions = { before: await versionInSlices(text), after: version ?? '' };
    const step = { kind: 'retype', path: spot.resource, ...versions, reverse: reverseOf(text, splices) } as const;
    plan.actions.push({ step, splices });
    plan.view.set(spot.resource, { ...entry, unsavedText: edited });
  } else await plan.rewrite(spot, entry, stored.bytes, await spliceBytes(stored, splices, spot.name));
  return { action: 'modified', diff: await shortDiff(text, splices), version, unsaved };
}

export async function planWrite(plan: Plan, spot: Spot, operation: Write): Promise<Outcome> {
  const { content, overwrite, ifVersion, mode } = operation;
  const entry = await plan.view.at(spot.resource);
  if (entry && !overwrite)
    throw new GatewayError('EXISTS', `${spot.name} already exists. Edit it, or choose another path.`);
  if (entry) {
    refuseNonFile(spot, entry);
    plan.refuseUnsaved(spot, entry);
  }
  const bytes = entry && entry.stat.size <= MAX_TEXT_BYTES ? await bytesOf(plan, spot, entry) : undefined;
  const stored = bytes && (typeof content === 'string' || ifVersion) ? await decoded(bytes) : undefined;
  await refuseStale(spot, ifVersion, stored?.text);

  const written =
    typeof content === 'string' ? await textAsStored(content, stored, spot) : { bytes: Buffer.from(content) };
  if (entry && bytes) await plan.rewrite(spot, entry, bytes, written.bytes);
  else {
    // A file too large to hold in memory moves to the journal whole.
    if (entry) refuseReadOnly(spot, entry);
    if (entry) await plan.remove(spot, entry);
    await plan.create(spot, written.bytes, entry?.stat.mode ?? mode);
  }
  const version = 'text' in written ? await versionInSlices(written.text) : undefined;
  return { action: entry ? 'modified' : 'created', version, unsaved: false };
}

export async function existing(plan: Plan, spot: Spot): Promise<Entry> {
  const entry = await plan.view.at(spot.resource);
  if (!entry) throw new GatewayError('NOT_FOUND', `${spot.name} does not exist. Check the path with find_files.`);
  return entry;
}

export async function bytesOf(plan: Plan, spot: Spot, entry: Entry): Promise<Buffer> {
  refuseNonFile(spot, entry);
  if (entry.bytes) return entry.bytes;
  if (entry.stat.size > MAX_TEXT_BYTES) {
    throw new GatewayError('TOO_LARGE', `${spot.name} is over the limit of 64 MiB for an edit. Use the terminal.`);
  }
  return (await readWhole(plan.view.files, entry.origin ?? spot.resource)).bytes;
}

/** A whole text in the form of the file that it replaces, and the text that a read of it will give. */
async function textAsStored(
  content: string,
  stored: StoredText | undefined,
  { name }: Spot,
): Promise<{ bytes: Buffer; text: string }> {
  const text = content.replace(/^\ufeff/, '');
  // A binary file has no encoding or line ends to keep.
  if (!stored || stored.bytes.length === 0 || stored.text.includes('\0')) {
    return { bytes: encodeExactly(content, UTF_8, name), text };
  }
  const splices = await settle(stored.text, await splicesBetween(stored.text, text), name);
  return { bytes: await spliceBytes(stored, splices, name), text: await applySplices(stored.text, splices) };
}

async function decoded(bytes: Buffer, given?: string): Promise<StoredText> {
  const encoding = detectEncoding(bytes, { given });
  return { bytes, encoding, text: await decodeInSlices(bytes.subarray(encoding.bomLength), encoding) };
}

function refuseNonFile({ name }: Spot, { stat }: Entry): void {
  if (stat.type === 'file') return;
  if (stat.type === 'directory')
    throw new GatewayError('INVALID_INPUT', `${name} is a folder, not a file. Name a file in it.`);
  throw new GatewayError('UNSUPPORTED', `${name} is not a regular file. Name another file.`);
}

async function refuseStale({ name }: Spot, ifVersion: string | undefined, text: string | undefined): Promise<void> {
  if (ifVersion === undefined || (text !== undefined && (await versionInSlices(text)) === ifVersion)) return;
  throw new GatewayError(
    'CONFLICT',
    `${name} has changed since version ${ifVersion}. Read it again, and redo the change.`,
  );
}
