import { clip, type Shell, type Workspace } from '../../src/sdk';
import type { Execution } from './execution';
import { gap, joined, linesOf, type Lines } from './output/lines';

const SHOWN_COMMAND_BYTES = 4000;

/** A shell, and the commands that it ran, runs and will run. */
export class Tab {
  /** In the order given. */
  readonly executions: Execution[] = [];
  private queue: Promise<void> = Promise.resolve();
  private forgottenLines = 0;

  constructor(
    readonly id: string,
    readonly title: string,
    readonly workspace: Workspace,
    readonly shell: Shell,
    /** Commands that name no tab go to `default`, or while that is busy to a `spare`. Never to a `named` one. */
    readonly role: 'default' | 'spare' | 'named',
  ) {}

  /** The command that runs, or is next to. */
  get current(): Execution | undefined {
    return this.executions.find(({ isOver }) => !isOver);
  }

  get isBusy(): boolean {
    return this.current !== undefined || this.shell.occupied;
  }

  /** Each command that has started, with its output. A line keeps its number for as long as the tab lives. */
  get content(): Lines {
    return joined([gap(this.forgottenLines), ...this.executions.map(sectionOf)]);
  }

  enqueue(execution: Execution, check: () => Promise<void>): void {
    this.executions.push(execution);
    this.queue = this.queue.then(() => execution.run(check));
  }

  forget(execution: Execution): void {
    this.executions.splice(this.executions.indexOf(execution), 1);
    this.forgottenLines += sectionOf(execution).count;
  }

  async close(): Promise<void> {
    await Promise.all(this.executions.filter(({ isOver }) => !isOver).map((execution) => execution.cancel()));
    await this.shell.close();
  }
}

/** A command, cut to about `bytes`. */
export function shortened(command: string, bytes: number): string {
  const start = clip(command, bytes);
  return start === command ? command : `${start}…`;
}

function sectionOf({ order, output, status, exitCode, timedOut, error, startedAt, isOver }: Execution): Lines {
  if (!startedAt && error === undefined) return joined([]);
  const line = (text: string): Lines => linesOf(Buffer.from(`${text}\n`));
  const heading = line(`$ ${shortened(order.command.trimEnd(), SHOWN_COMMAND_BYTES)}`);
  if (!isOver) return joined([heading, output.lines]);
  const outcome =
    error ?? (timedOut ? 'timed out' : status === 'cancelled' ? status : `exit code ${exitCode ?? 'unknown'}`);
  return joined([heading, withLineEnd(output.lines), ...(exitCode === 0 ? [] : [line(`[${outcome}]`)])]);
}

function withLineEnd(lines: Lines): Lines {
  return {
    count: lines.count,
    read(from, maxLines, maxBytes) {
      const { text, count } = lines.read(from, maxLines, maxBytes - 1);
      return { text: from + count === lines.count && !text.endsWith('\n') ? `${text}\n` : text, count };
    },
  };
}
