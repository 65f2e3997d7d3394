import type { Example } from '../../kernel/define';
import { Ids, ownerKeyOf } from '../../workspace/ids';
import { Workspaces } from '../../workspace/workspaces';
import { prepareExample } from '../harness/example';
import { Sandbox } from '../harness/sandbox';

export interface RanExample {
  readonly example: Example;
  /** The arguments as they were sent, in JSON. */
  readonly input: string;
  readonly output: string;
}

/** Runs an example for real, then replaces what differs from run to run: the folder, ids and times. */
export async function runExample(tool: string, example: Example): Promise<RanExample> {
  const sandbox = await Sandbox.create();
  try {
    const { kernel, url } = await sandbox.startKernel();
    const gateway = await sandbox.connect(url);
    const input = await prepareExample(example, sandbox.files, gateway);
    const output = await ('fails' in example ? gateway.fail(tool, input) : gateway.call(tool, input));
    const [workspace] = await kernel.get(Workspaces).list({ audience: 'agent' });
    const workspaceKey = ownerKeyOf(workspace?.id ?? '');
    const changes = new Map<string, string>();
    const changeName = (id: string): string => changes.get(id) ?? changes.set(id, `c${changes.size + 1}`).get(id) ?? id;
    const steady = (text: string): string =>
      text
        .replaceAll(sandbox.folder.root, '/projects')
        .replace(new RegExp(`\\b(?!demo-)\\w+(?=-${workspaceKey}\\b)`, 'g'), changeName)
        .replaceAll(`-${workspaceKey}`, '-k3x9')
        .replaceAll(`-${kernel.get(Ids).windowKey}`, '-w7q2')
        .replace(/\bdurationMs=\d+/g, 'durationMs=2')
        .replace(/\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?)?/g, (time) =>
          `2027-01-01${time[10] ?? ''}12:00:00.000`.slice(0, time.length),
        );
    return { example, input: steady(JSON.stringify(input)), output: steady(output) };
  } finally {
    await sandbox.dispose();
  }
}
