import { truncate } from 'node:fs/promises';
import { serve } from '../../src/scripts/harness/serve';
import { expect, test as base } from '../support/gateway';

const MIB = 1024 * 1024;

/** A gateway in a process that dies if its heap passes 512 MB. It must still answer after each test. */
const test = base.extend({
  gateway: async ({ sandbox, files }, use) => {
    const served = await serve(sandbox.stateFolder, [files.root], { NODE_OPTIONS: '--max-old-space-size=512' });
    sandbox.defer(() => served.stop());
    const gateway = await sandbox.connect(served.mcpUrl);
    await use(gateway);
    expect(await gateway.call('list_workspaces')).toContain('demo');
  },
});

async function sparse(files, name, size) {
  await files.write(name);
  await truncate(files.path(name), size);
}

test('a request over 64 MiB is refused, and one just under it is served', async ({ gateway, files }) => {
  const write = (size) => gateway.rest('write_text_file', { path: 'a.txt', content: 'line\u00e9'.repeat(size / 6) });
  expect(await write(66 * MIB)).toMatchObject({ status: 413, body: { error: { code: 'TOO_LARGE' } } });
  expect(files.exists('a.txt')).toBe(false);
  expect((await write(63 * MIB)).status).toBe(200);
});

test('a file over 64 MiB is not edited or parsed, but is read', async ({ gateway, files }) => {
  await sparse(files, 'big.json', 1024 * MIB);
  const edits = [{ oldText: 'a', newText: 'b' }];
  expect(await gateway.fail('apply_text_edits', { path: 'big.json', edits })).toMatch(/^TOO_LARGE: .*64 MiB/);
  expect(await gateway.fail('read_json_file', { path: 'big.json' })).toMatch(/^TOO_LARGE: .*64 MiB/);
  expect(await gateway.call('read_text_file', { path: 'big.json' })).toContain('truncated=true');
});

test('what passes the limits of a ZIP or of the journal is refused', async ({ gateway, files }) => {
  await sparse(files, 'disk.img', 4200 * MIB);
  expect(await gateway.fail('export_disguised_image', { paths: ['disk.img'] })).toMatch(/^TOO_LARGE: .*4 GiB/);
  expect(await gateway.fail('delete_entry', { path: 'disk.img' })).toMatch(/^TOO_LARGE: .*2 GiB/);
});

test('a ZIP that declares over a million entries is refused', async ({ gateway, files }) => {
  const end = Buffer.alloc(56 + 20 + 22);
  end.writeUInt32LE(0x06064b50, 0);
  end.writeBigUInt64LE(44n, 4);
  for (const at of [24, 32]) end.writeBigUInt64LE(1_000_001n, at);
  end.writeUInt32LE(0x07064b50, 56);
  end.writeUInt32LE(1, 72);
  end.writeUInt32LE(0x06054b50, 76);
  end.fill(0xff, 84, 96);
  await files.write('many.zip', end);
  expect(await gateway.fail('extract_archive', { path: 'many.zip', toPath: 'out' })).toMatch(/^TOO_LARGE: .*1,000,000/);
});

test('a 33rd tab is refused, and of 600 MB of output the start and the end are kept', async ({ gateway }) => {
  const command = 'echo first; yes 0123456789012345678 | head -c 600000000; echo last';
  expect(await gateway.call('terminal_execute', { command })).toMatch(/^first\n[^]*\nlast\n.*exitCode=0/);
  for (let open = 1; open < 32; open++) await gateway.call('new_terminal_tab');
  expect(await gateway.fail('new_terminal_tab')).toMatch(/^TOO_LARGE: .*32/);
});
