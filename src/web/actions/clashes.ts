import { t } from 'i18next';
import { hasCode } from '../gateway/client';
import { labelOf } from '../places/label';
import { nameOf, numbered, parentOf, type Entry, type Place } from '../places/place';
import { ask } from '../ui/questions';

type Choice = 'replace' | 'skip' | 'both';
type Write<T> = (to: Place, overwrite: boolean) => Promise<T>;

/** Settles the name clashes of one batch, asking about one at a time. */
export class Clashes {
  /** Whether the user dismissed a question, which ends the batch. */
  cancelled = false;
  private forAll?: Choice;
  private asking: Promise<unknown> = Promise.resolve();

  constructor(private readonly batchSize: number) {}

  /** Writes to a place. The gateway finds the clash, so one that arises at the last moment is caught too. */
  async write<T>(to: Entry, write: Write<T>): Promise<T | undefined> {
    try {
      return await write(to, false);
    } catch (error) {
      if (!hasCode(error, 'EXISTS')) throw error;
    }
    const choice = await this.choose(to);
    if (choice === 'replace') return write(to, true);
    return choice === 'both' ? writeBeside(to, write) : undefined;
  }

  private choose(to: Entry): Promise<Choice> {
    const chosen = this.asking.then(() => this.forAll ?? this.ask(to));
    this.asking = chosen;
    return chosen;
  }

  private async ask(to: Entry): Promise<Choice> {
    const { choice, checked } = await ask({
      title: t('clash.title', { name: nameOf(to) }),
      body: t(to.isFolder ? 'clash.folder' : 'clash.file', { folder: labelOf(parentOf(to)) }),
      checkbox: this.batchSize > 1 ? t('clash.forAll') : undefined,
      choices: [
        { value: 'skip', label: t('clash.skip') },
        { value: 'replace', label: t('clash.replace'), danger: true },
        { value: 'both', label: t('clash.both') },
      ],
    });
    this.cancelled = !choice;
    if (checked || !choice) this.forAll = choice ?? 'skip';
    return choice ?? 'skip';
  }
}

const MOST_COPIES = 1000;

/** Writes under the first free name of the form `name (2).ext`. */
export async function writeBeside<T>(taken: Entry, write: Write<T>): Promise<T> {
  for (let number = 2; ; number++) {
    try {
      return await write(numbered(taken, number), false);
    } catch (error) {
      if (!hasCode(error, 'EXISTS') || number === MOST_COPIES) throw error;
    }
  }
}
