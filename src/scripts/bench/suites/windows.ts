import { Client as NewerClient, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { GatewayClient } from '../../harness/client';
import { freePort } from '../../harness/programs';
import { serve } from '../../harness/serve';
import { percentile, timeOf } from '../measure';
import { startOfficialServer } from '../official-server';
import { stdioClient } from '../stdio-client';
import type { Bench, Suite } from '../suite';

const SMALL = 'export const answer = 42;\n'.repeat(40);
const INFO = { name: 'workspace-gateway-bench', version: '1' };

const small = (workspaceId?: string): { name: string; arguments: Record<string, unknown> } => ({
  name: 'read_text_file',
  arguments: { workspaceId, path: 'small.ts' },
});
const read = (client: GatewayClient, workspaceId?: string): Promise<string> =>
  client.call('read_text_file', small(workspaceId).arguments);

/** What the transports, many clients and a second window add to a small read. */
export default {
  prepare: (sandbox) => sandbox.folder.writeAll({ 'demo/small.ts': SMALL, 'other/small.ts': SMALL }),
  async run(bench) {
    await bench.compare('small read', { work: () => read(bench.gateway), target: 1.6, runs: 500 });
    await newestRevision(bench);
    await manyClients(bench);
    if (bench.host === 'headless') await overStdio(bench);
    await twoWindows(bench);
  },
} satisfies Suite;

async function newestRevision(bench: Bench): Promise<void> {
  const client = new NewerClient(INFO, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  await client.connect(new StreamableHTTPClientTransport(new URL(bench.gateway.url)));
  bench.sandbox.defer(() => client.close());
  await bench.compare('small read, revision 2026-07-28', {
    work: () => client.callTool(small()),
    floor: ['2025-11-25', () => read(bench.gateway)],
  });
}

async function manyClients(bench: Bench): Promise<void> {
  const clients = await Promise.all(Array.from({ length: 16 }, () => bench.sandbox.connect(bench.gateway.url)));
  const all = (work: (client: GatewayClient) => Promise<unknown>) => () =>
    Promise.all(
      clients.map(async (client) => {
        for (let call = 0; call < 20; call++) await work(client);
      }),
    );
  await bench.compare('16 clients, 20 small reads each', {
    work: all(read),
    floor: ['pings', all((client) => client.mcp.ping())],
    target: 1 / 0.6,
    runs: 8,
  });
  const times: number[] = [];
  const timedReads = all(async (client) => times.push(await timeOf(() => read(client))));
  for (let round = 0; round < 10; round++) await timedReads();
  bench.record(
    '16 clients, 99th percentile of a read',
    percentile(times, 0.99) / percentile(times, 0.5),
    '× median',
    5,
  );
}

async function overStdio(bench: Bench): Promise<void> {
  const { files } = bench.sandbox;
  const [own, official] = await Promise.all([
    stdioClient(bench.sandbox, [files.root]),
    startOfficialServer(bench.sandbox),
  ]);
  await bench.compare('small read over stdio', {
    work: () => own.callTool(small()),
    floor: ['official', () => official('read_text_file', { path: files.path('small.ts') })],
    target: 1,
    runs: 1000,
  });
}

async function twoWindows(bench: Bench): Promise<void> {
  const { sandbox, editor } = bench;
  let { gateway: client, pid: holder } = bench;
  if (editor) await editor.open(sandbox.folder.path('other'));
  else {
    const port = ['--port', String(await freePort())];
    const first = await serve(sandbox.stateFolder, [...port, sandbox.files.root]);
    sandbox.defer(() => first.stop());
    const second = await serve(sandbox.stateFolder, [...port, sandbox.folder.path('other')]);
    sandbox.defer(() => second.stop());
    [client, holder] = [await sandbox.connect(first.mcpUrl), first.pid];
  }
  const direct = ['direct', () => read(client, 'demo')] as const;
  await bench.compare('forwarded small read', {
    work: () => read(client, 'other'),
    floor: direct,
    target: 2,
    runs: 500,
  });
  if (!editor) {
    const bridge = await stdioClient(bench.sandbox, ['--port', new URL(client.url).port]);
    await bench.compare('small read through the bridge', { work: () => bridge.callTool(small('demo')), floor: direct });
  }

  process.kill(holder, 'SIGKILL');
  const recovery = await timeOf(async () => {
    const deadline = Date.now() + 10_000;
    while (Date.now() < deadline && (await read(client, 'other').catch(() => undefined)) === undefined);
  });
  bench.record("from the holder's death to the next answer", recovery, 'ms', 2000);
}
