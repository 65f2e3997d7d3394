import { execFileSync } from 'node:child_process';
import { symlink } from 'node:fs/promises';
import { expect, test as base } from '../../support/gateway';

const test = base.extend({
  get: async ({ sandbox }, use) => {
    const gateway = await sandbox.start({ settings: { deny: ['*.env'] } });
    const [{ id }] = (await gateway.json('list_workspaces')).workspaces;
    await use((path, headers = {}, method = 'GET') => gateway.fetch(`/api/files/${id}/${path}`, { headers, method }));
  },
});

test('a file comes byte for byte, and HEAD gives its length', async ({ get, files }) => {
  const bytes = Buffer.from(Array.from({ length: 3_000_000 }, (_, n) => n % 251));
  await files.writeAll({ 'p/a #1 100%?.bin': bytes, empty: '' });
  const path = `p/${encodeURIComponent('a #1 100%?.bin')}`;
  expect(bytes.equals(Buffer.from(await (await get(path)).arrayBuffer()))).toBe(true);
  expect((await get(path, {}, 'HEAD')).headers.get('content-length')).toBe('3000000');
  const empty = await get('empty');
  expect([empty.status, await empty.text()]).toEqual([200, '']);
});

test.for([
  ['bytes=2-4', 206, 'bytes 2-4/10', '234'],
  ['bytes=7-', 206, 'bytes 7-9/10', '789'],
  ['bytes=-2', 206, 'bytes 8-9/10', '89'],
  ['bytes=8-99', 206, 'bytes 8-9/10', '89'],
  ['bytes=10-', 416, 'bytes */10', expect.anything()],
  ['bytes=0-1,5-6', 200, null, '0123456789'],
  ['nonsense', 200, null, '0123456789'],
])('Range: %s gives %i', async ([range, ...expected], { get, files }) => {
  await files.write('a.txt', '0123456789');
  const response = await get('a.txt', { range });
  expect([response.status, response.headers.get('content-range'), await response.text()]).toEqual(expected);
});

test('an ETag holds until the file changes, and a stale one resumes nothing', async ({ get, files }) => {
  await files.write('a.txt', 'old');
  const etag = (await get('a.txt')).headers.get('etag');
  // Without a Cache-Control of its own, fetch adds `no-cache` to a conditional request.
  const revalidate = () => get('a.txt', { 'if-none-match': etag, 'cache-control': 'max-age=0' });
  const resume = async () => (await get('a.txt', { range: 'bytes=1-', 'if-range': etag })).text();
  expect([(await revalidate()).status, await resume()]).toEqual([304, 'ld']);
  await files.write('a.txt', 'newer');
  expect([(await revalidate()).status, await resume()]).toEqual([200, 'newer']);
});

test('a download has its exact name, and an ASCII one for old clients', async ({ get, files }) => {
  const disposition = async (name, query = '?download=1') => {
    await files.write(name, 'hi');
    return (await get(encodeURIComponent(name) + query)).headers.get('content-disposition');
  };
  expect(await disposition('季度 résumé.txt')).toBe(
    `attachment; filename="__ resume.txt"; filename*=UTF-8''%E5%AD%A3%E5%BA%A6%20r%C3%A9sum%C3%A9.txt`,
  );
  expect(await disposition('a"\r\nb.txt')).toBe(`attachment; filename="a\\"__b.txt"; filename*=UTF-8''a%22%0D%0Ab.txt`);
  expect(await disposition('a.txt', '')).toMatch(/^inline/);
});

test('what could run script is sandboxed, and nothing is sniffed', async ({ get, files }) => {
  const sandboxed = {
    'a.html': true,
    'a.svg': true,
    'a.xhtml': true,
    'a.xml': true,
    noextension: true,
    'a.png': false,
    'a.pdf': false,
  };
  for (const [name, expected] of Object.entries(sandboxed)) {
    await files.write(name, '<script>document.title = 1</script>');
    const { headers } = await get(name);
    expect([name, /^sandbox;/.test(headers.get('content-security-policy'))]).toEqual([name, expected]);
    expect(headers.get('x-content-type-options')).toBe('nosniff');
  }
});

test('what cannot be served gets a coded error', async ({ get, files }) => {
  await files.writeAll({ 'folder/': '', 'a.env': 'secret', '../outside.txt': 'secret' });
  await symlink('../outside.txt', files.path('link'));
  execFileSync('mkfifo', [files.path('pipe')]);
  const codes = {
    gone: 'NOT_FOUND',
    folder: 'INVALID_INPUT',
    pipe: 'UNSUPPORTED',
    'a.env': 'DENIED',
    link: 'OUTSIDE_WORKSPACE',
    '..%2Foutside.txt': 'OUTSIDE_WORKSPACE',
  };
  for (const [path, code] of Object.entries(codes)) {
    const response = await get(path);
    expect([response.ok, (await response.json()).error.code]).toEqual([false, code]);
  }
});
