import assert from 'node:assert/strict';
import { buffer } from 'node:stream/consumers';

const bytes = (text) => Buffer.from(text);
const read = async (files, resource) => String(await buffer((await files.open(resource)).stream()));
const failsWith = (code, work) => assert.rejects(work, { code });

/** What every `FileSystem` must do, given an empty folder. It needs no test runner, so it can run inside an editor. */
export const fileSystemContract = {
  async 'describes and lists entries'(files, root) {
    await files.createDirectory(`${root}/a/b`);
    await files.createDirectory(`${root}/a/b`);
    await files.writeFile(`${root}/a/100% é #1.txt`, bytes('abc'));
    const entries = await files.readDirectory(`${root}/a`);
    assert.deepEqual(entries.map(({ name, type }) => `${name} ${type}`).sort(), ['100% é #1.txt file', 'b directory']);
    const [file, missing] = await files.statAll(`${root}/a`, ['100% é #1.txt', 'missing']);
    assert.deepEqual([file.type, file.size, missing], ['file', 3, undefined]);
    assert.equal(await files.stat(`${root}/a/100% é #1.txt/below`), undefined);
    assert.deepEqual(await files.resolve(`${root}/x/y`), { resource: `${root}/x/y`, exists: false });
  },
  async 'reads ranges'(files, root) {
    await files.writeFile(`${root}/a`, bytes('abcdef'));
    const file = await files.open(`${root}/a`);
    assert.equal(String(await file.read(4, 10)), 'ef');
    assert.equal(String(await buffer(file.stream({ start: 1, end: 2 }))), 'bc');
  },
  async 'reads many files, if they have the size expected'(files, root) {
    await files.writeFile(`${root}/a`, bytes('abc'));
    const asked = [
      ['a', 3],
      ['a', 2],
      ['missing', 0],
    ].map(([name, size]) => ({ resource: `${root}/${name}`, size }));
    assert.deepEqual(await files.readAll(asked), [bytes('abc'), undefined, undefined]);
  },
  async 'overwrites with less and with more'(files, root) {
    await files.writeFile(`${root}/a`, bytes('abcdef'));
    for (const text of ['x', 'a longer text', '']) {
      await files.overwrite(`${root}/a`, bytes(text));
      assert.equal(await read(files, `${root}/a`), text);
    }
  },
  async 'renames over a file, and copies folders'(files, root) {
    await files.createDirectory(`${root}/dir/empty`);
    await files.writeFile(`${root}/dir/a`, bytes('old'));
    await files.writeFile(`${root}/b`, bytes('new'));
    await files.rename(`${root}/b`, `${root}/dir/a`);
    await files.copy(`${root}/dir`, `${root}/copy`);
    assert.equal(await read(files, `${root}/copy/a`), 'new');
    assert.equal((await files.stat(`${root}/copy/empty`)).type, 'directory');
    assert.equal(await files.stat(`${root}/b`), undefined);
  },
  async 'removes whole folders, or only empty ones'(files, root) {
    await files.createDirectory(`${root}/a/b/c`);
    assert.equal(await files.removeIfEmpty(`${root}/a`), false);
    assert.equal(await files.removeIfEmpty(`${root}/a/b/c`), true);
    await files.remove(`${root}/a`);
    await files.remove(`${root}/a`);
    assert.deepEqual(await files.readDirectory(root), []);
  },
  async 'fails with codes'(files, root) {
    await failsWith('NOT_FOUND', files.open(`${root}/missing`));
    await failsWith('NOT_FOUND', files.readDirectory(`${root}/missing`));
    await failsWith('INVALID_INPUT', files.open(root));
  },
};
