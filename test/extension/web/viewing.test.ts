import { rm } from 'node:fs/promises';
import iconv from 'iconv-lite';
import { expect, PIXEL, test } from './web';

test('the editor highlights, finds, and saves in the file’s own encoding and line ends', async ({ start, files }) => {
  const chinese = '这是一个用来检查编码的中文句子，保存之后不应该改变。\r\n';
  const saved = {
    'bom.ts': (more) => Buffer.from(`\ufeffconst a = 1;\r\n${more}`),
    'wide.txt': (more) => Buffer.from(`\ufeffé\r\n${more}`, 'utf16le'),
    'gbk.txt': (more) => iconv.encode(chinese + more, 'gbk'),
    'mixed.sh': (more) => Buffer.from(`if a\r\nb\nc\r\n${more}`),
  };
  const ui = await start(Object.fromEntries(Object.entries(saved).map(([name, bytes]) => [name, bytes('')])));
  for (const [name, bytes] of Object.entries(saved)) {
    await ui.open(name);
    await ui.append('中\n');
    await ui.press('Control+s');
    await ui.sees(`Saved “${name}”`);
    expect(await files.bytes(name), name).toEqual(bytes('中\r\n'));
  }
  expect(await ui.editor.locator('.tok-keyword').textContent()).toBe('if');
  await ui.page.getByRole('tab', { name: 'bom.ts' }).click();
  expect(await ui.editor.locator('.tok-keyword').textContent()).toBe('const');
  await ui.button('Find').click();
  await ui.page.keyboard.type('const');
  await ui.editor.locator('.cm-searchMatch').waitFor();
});

test('a save after an agent’s change is refused, and both texts survive', async ({ start, files }) => {
  const ui = await start({ 'plan.md': 'plan' });
  const clash = async (mine, theirs) => {
    await ui.append(mine);
    await ui.agent.call('write_text_file', { path: 'plan.md', content: theirs });
    await ui.press('Control+s');
    await ui.sees('“plan.md” was changed elsewhere');
    expect(await files.read('plan.md')).toBe(theirs);
  };
  await ui.open('plan.md');
  await ui.button('Edit').click();
  await clash(' A', 'first');
  await ui.answer('Cancel');
  await ui.sees('This file has changed since you began editing it.');
  expect(await ui.lines()).toEqual(['plan A']);
  await ui.button('Save').click();
  await ui.answer('Overwrite');
  await ui.sees('Saved “plan.md”');
  expect(await files.read('plan.md')).toBe('plan A');

  await clash(' B', 'second');
  await ui.answer('Reload');
  await expect.poll(ui.lines).toEqual(['second']);

  await clash(' C', 'third');
  await ui.answer('Save a copy');
  await expect.poll(ui.lines).toEqual(['third']);
  expect([await files.read('plan.md'), await files.read('plan (2).md')]).toEqual(['third', 'second C']);
});

test('a copy, and a file saved after its folder was deleted, keep the encoding and line ends', async ({
  start,
  files,
}) => {
  const wide = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
  const ui = await start({ 'dir/a.txt': wide('é\r\n') });
  const edit = (text) =>
    Promise.all([ui.page.waitForEvent('requestfinished', (sent) => sent.url().includes('a.txt?v=')), ui.append(text)]);
  await ui.open('dir');
  await ui.open('a.txt');
  await edit('mine\n');
  await files.write('dir/a.txt', wide('theirs\r\n'));
  await ui.press('Control+s');
  await ui.answer('Save a copy');
  await expect.poll(ui.lines).toEqual(['theirs', '']);
  expect(await files.bytes('dir/a (2).txt')).toEqual(wide('é\r\nmine\r\n'));

  await edit('more\n');
  await rm(files.path('dir'), { recursive: true });
  await ui.press('Control+s');
  await ui.answer('Save');
  await ui.sees('Saved “a.txt”');
  expect(await files.bytes('dir/a.txt')).toEqual(wide('theirs\r\nmore\r\n'));
});

test('the notice of a failed save goes once the file is saved', async ({ start }) => {
  const ui = await start({ 'a.txt': Buffer.from('Käse und Brötchen, süß\n', 'latin1') });
  await ui.open('a.txt');
  await ui.append('!😀');
  await ui.press('Control+s');
  await ui.sees('“a.txt” was not saved');
  await ui.press('Backspace', 'Control+s');
  await ui.sees('Saved “a.txt”');
  expect(await ui.page.getByText('was not saved').count()).toBe(0);
});

test.for([1400, 390])('a path can be typed from the editor, at %i px', async (width, { start }) => {
  const ui = await start({ 'a.txt': 'a', 'b.txt': 'b' }, { viewport: { width, height: 800 } });
  await ui.open('a.txt');
  await ui.editor.click();
  await ui.press('Alt+l');
  await ui.page.keyboard.type('nothing\n');
  await ui.sees(/^nothing does not exist\.$/);
  await ui.press('Control+a');
  await ui.page.keyboard.type('b.txt\n');
  await expect.poll(ui.lines).toEqual(['b']);
  expect(await ui.page.getByRole('img', { name: 'Unsaved' }).count()).toBe(0);
});

test('leaving unsaved text asks first, and the text outlasts its file', async ({ start, files }) => {
  const ui = await start({ 'a.txt': 'a', 'b.txt': 'b' });
  await ui.open('a.txt');
  await ui.append('!');
  await ui.open('b.txt');
  await ui.page.getByRole('tab', { name: 'a.txt Unsaved' }).click();
  await rm(files.path('a.txt'));
  await ui.sees('This file has been deleted or moved.');

  const asked = ui.page.waitForEvent('dialog');
  await ui.page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe('beforeunload');
  await (await asked).dismiss();

  await ui.press('Alt+w');
  await ui.answer('Cancel');
  expect(await ui.lines()).toEqual(['a!']);
  await ui.page.getByRole('tab', { name: 'a.txt' }).getByTitle('Close').click();
  await ui.answer('Save');
  await ui.sees('“a.txt” has been deleted or moved');
  await ui.answer('Save');
  await expect.poll(ui.lines).toEqual(['b']);
  expect(await files.read('a.txt')).toBe('a!');
});

test('shows Markdown with its tables, code, images and links, and a CSV as a table', async ({ start }) => {
  const ui = await start({
    'read.md': '| a | b |\n|---|--:|\n| 1 | 2 |\n\n```js\nlet x\n```\n\n![dot](<art/a dot.png>) [prices](art/../p.csv)',
    'art/a dot.png': PIXEL,
    'p.csv': 'Price list\r\nitem;price\r\n"tea; green";1,50\r\n',
  });
  await ui.open('read.md');
  await expect.poll(() => ui.viewer.getByRole('cell').allTextContents()).toEqual(['1', '2']);
  await ui.viewer.locator('pre .tok-keyword').waitFor();
  await expect.poll(() => ui.viewer.getByAltText('dot').evaluate((image) => image.naturalWidth)).toBe(1);
  await ui.viewer.getByRole('link', { name: 'prices' }).click();
  await expect.poll(() => ui.viewer.getByRole('cell').allTextContents()).toEqual(['tea; green', '1,50']);
  expect(await ui.viewer.getByRole('columnheader').allTextContents()).toEqual(['#', 'item', 'price']);
});

function silence(seconds) {
  const wav = Buffer.alloc(44 + seconds * 8000, 128);
  Buffer.from('524946460000000057415645666d74201000000001000100401f0000401f00000100080064617461', 'hex').copy(wav);
  wav.writeUInt32LE(wav.length - 8, 4);
  wav.writeUInt32LE(wav.length - 44, 40);
  return wav;
}

async function recordClip() {
  const canvas = document.createElement('canvas');
  const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: 'video/webm' });
  const parts = [];
  const timer = setInterval(() => canvas.getContext('2d').fillRect(Math.random() * 300, 0, 9, 9), 20);
  recorder.ondataavailable = ({ data }) => data.size > 0 && parts.push(data) === 4 && recorder.stop();
  recorder.start(100);
  await new Promise((resolve) => (recorder.onstop = resolve));
  clearInterval(timer);
  return [...new Uint8Array(await new Blob(parts).arrayBuffer())];
}

test('shows pictures, PDFs, audio and video, and a card for the rest', async ({ start, files }) => {
  const ui = await start({
    'a.png': PIXEL,
    'b.wav': silence(600),
    'e.bin': Buffer.from([1, 0, 0, 0, 159, 146, 0, 7]),
    'f.png': 'text',
  });
  await files.writeAll({ 'c.webm': Buffer.from(await ui.page.evaluate(recordClip)), 'd.pdf': await ui.page.pdf() });
  const seek = (media, time) =>
    new Promise((resolve) => Object.assign(media, { onseeked: () => resolve(media.currentTime), currentTime: time }));

  await ui.open('a.png');
  await ui.sees('1 × 1');
  await ui.open('b.wav');
  expect(await ui.viewer.locator('audio').evaluate(seek, 550)).toBe(550);
  await ui.open('c.webm');
  expect(await ui.viewer.locator('video').evaluate(seek, 0.1)).toBeCloseTo(0.1);
  await ui.open('d.pdf');
  await expect
    .poll(() => ui.viewer.locator('iframe').evaluate((frame) => frame.contentDocument?.contentType))
    .toBe('application/pdf');
  for (const name of ['e.bin', 'f.png']) {
    await ui.open(name);
    await ui.viewer.getByText('No preview for this file').waitFor();
  }
});

test('pages through huge text, read-only', async ({ start }) => {
  const ui = await start({
    'huge.log': Array.from({ length: 800_000 }, (_, index) => `entry ${index + 1}\n`).join(''),
  });
  const top = async () => (await ui.lines())[0];
  await ui.open('huge.log');
  await ui.button('Next page').click();
  await expect.poll(top).toBe('entry 2001');
  await ui.page.getByLabel('Go to line').fill('500000');
  await ui.press('Enter');
  await expect.poll(top).toBe('entry 500000');
  await ui.button('Last page').click();
  await expect.poll(top).toBe('entry 798001');
  await ui.button('Previous page').click();
  await expect.poll(top).toBe('entry 796001');
  expect(await ui.editor.getAttribute('aria-readonly')).toBe('true');
});

test('markup in a name, a file or terminal output stays text', async ({ start }) => {
  const markup = '<img src=x onerror="top.ran=1">';
  const script = '<script>top.ran=1</script>';
  const content = {
    [markup]: '',
    'a.md': `# Title\n\n${markup}${script}<style>*{display:none}</style><p class="overlay">text</p>\n\n<a href="javascript:top.ran=1">link</a>`,
    'b.svg': `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.ran=1">${script}</svg>`,
    'c.html': script,
    'd.csv': `a,b\n${script},2`,
  };
  // With the page's policy off, so that it is the page's own handling that is tested.
  const ui = await start(content, { bypassCSP: true });
  await ui.entry(markup).waitFor();
  await ui.open('a.md');
  await ui.viewer.getByText('link', { exact: true }).first().click();
  expect(await ui.viewer.locator('.markdown').innerHTML()).not.toMatch(/onerror|script|style|overlay/);
  await ui.open('b.svg');
  await ui.viewer.getByAltText('b.svg').waitFor();
  await ui.open('c.html');
  await expect.poll(ui.lines).toEqual([script]);
  await ui.open('d.csv');
  await ui.viewer.getByRole('cell', { name: script }).waitFor();
  await ui.button('Terminal').click();
  await ui.page.getByLabel('Command', { exact: true }).fill('cat c.html');
  await ui.press('Enter');
  await ui.page.getByRole('log').getByText(script).waitFor();
  expect(await ui.page.evaluate(() => globalThis.ran)).toBeUndefined();
});
