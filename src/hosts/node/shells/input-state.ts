import { readdirSync, readlinkSync } from 'node:fs';
import type { InputState } from '../../../ports/shells';
import { readProc, treeOf } from './process-tree';

/** Linux's numbers for the system calls in which a program waits for input. */
const SYSTEM_CALLS: Partial<Record<string, Record<'read' | 'poll' | 'epoll', number[]>>> = {
  x64: { read: [0, 19, 275], poll: [7, 23, 270, 271], epoll: [232, 281, 441] },
  arm64: { read: [63, 65, 76], poll: [72, 73], epoll: [22, 441] },
};

/** What a process's descriptor is open on. Only Linux tells. */
export function descriptorTarget(pid: number, descriptor: number): string | undefined {
  try {
    return readlinkSync(`/proc/${pid}/fd/${descriptor}`).replace(/ \(deleted\)$/, '');
  } catch {
    return undefined;
  }
}

/** Whether a shell, or what it started after `since`, is blocked on `input`, which is a `descriptorTarget`. */
export async function inputStateOf(shell: number, input: string | undefined, since?: number): Promise<InputState> {
  const tree = await treeOf(shell, since);
  if (tree.some(({ running }) => running)) return 'no';
  if (input === undefined) return 'maybe';
  const states = [shell, ...tree.map(({ pid }) => pid)].flatMap((pid) => {
    // An interactive shell reads its next command, which is no answer to a prompt, through another descriptor.
    const isInput = (descriptor: number): boolean =>
      (pid !== shell || descriptor === 0) && [input, '/dev/tty'].includes(descriptorTarget(pid, descriptor) ?? '');
    return threadsOf(pid).map((thread) => threadState(pid, thread, isInput));
  });
  return states.includes('reading') ? 'reading' : states.includes('maybe') ? 'maybe' : 'no';
}

function threadsOf(pid: number): number[] {
  try {
    return readdirSync(`/proc/${pid}/task`).slice(0, 64).map(Number);
  } catch {
    return [];
  }
}

function threadState(pid: number, thread: number, isInput: (descriptor: number) => boolean): InputState {
  const calls = SYSTEM_CALLS[process.arch];
  const blockedIn = readProc(`${pid}/task/${thread}/syscall`);
  // Many systems show the call only to a process's ancestors, but the kernel's function to all of its user's.
  if (!blockedIn || !calls)
    return /nanosleep|do_wait|sigsuspend/.test(readProc(`${pid}/task/${thread}/wchan`)) ? 'no' : 'maybe';
  const [call = -1, descriptor = -1] = blockedIn.split(' ').map(Number);
  // Build tools keep a side thread on their input while they work.
  if (calls.read.includes(call) && isInput(descriptor)) return thread === pid ? 'reading' : 'maybe';
  if (calls.poll.includes(call)) return 'maybe';
  if (!calls.epoll.includes(call)) return 'no';
  const watched = readProc(`${pid}/fdinfo/${descriptor}`).matchAll(/^tfd: +(\d+)/gm);
  return Array.from(watched).some((match) => isInput(Number(match[1]))) ? 'maybe' : 'no';
}
