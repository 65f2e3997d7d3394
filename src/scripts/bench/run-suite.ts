import { RealEditor } from '../harness/editor';
import { freePort } from '../harness/programs';
import { Sandbox } from '../harness/sandbox';
import { serve } from '../harness/serve';
import { medians } from './measure';
import type { Figure } from './report';
import { stdioClient } from './stdio-client';
import type { Bench, BenchHost, Suite } from './suite';

type Started = Pick<Bench, 'pid' | 'served' | 'editor' | 'window'> & { mcpUrl: string };

/** Runs a suite on a new gateway. With `stdio`, its MCP calls go through the bridge. */
export async function runSuite(
  suite: Suite,
  { host, stdio }: { host: BenchHost; stdio?: boolean },
  add: (figure: Omit<Figure, 'suite' | 'host'>) => void,
): Promise<void> {
  const sandbox = await Sandbox.create();
  try {
    await suite.prepare?.(sandbox);
    const { mcpUrl, ...started } = await (host === 'headless' ? startHeadless(sandbox) : startEditor(sandbox));
    let gateway = await sandbox.connect(mcpUrl);
    if (stdio) {
      const port = ['--port', new URL(mcpUrl).port];
      gateway = gateway.through(await stdioClient(sandbox, port, started.editor?.folder.path('state')));
    }
    await suite.run({
      host,
      sandbox,
      gateway,
      ...started,
      async compare(name, { work, floor = ['ping', () => gateway.mcp.ping()], target, runs = 200 }) {
        const [own = 0, base = 0] = await medians([work, floor[1]], runs);
        add({ name, value: own / base, unit: `× ${floor[0]}`, target, times: [own, base] });
      },
      record: (name, value, unit, target) => add({ name, value, unit, target }),
    });
  } finally {
    await sandbox.dispose();
  }
}

async function startHeadless(sandbox: Sandbox): Promise<Started> {
  const served = await serve(sandbox.stateFolder, ['--port', String(await freePort()), sandbox.files.root]);
  sandbox.defer(() => served.stop());
  return { mcpUrl: served.mcpUrl, pid: served.pid, served };
}

async function startEditor(sandbox: Sandbox): Promise<Started> {
  const editor = await RealEditor.start();
  sandbox.defer(() => editor.stop());
  const window = await editor.open(sandbox.files.root);
  return { mcpUrl: editor.mcpUrl, pid: window.pid, editor, window };
}
