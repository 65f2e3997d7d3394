import { writeFileSync } from 'node:fs';
import { stat, truncate } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import type { Locator, Page } from 'playwright-core';
import { launchBrowser } from '../../harness/browser';
import { memoryAdded, percentile } from '../measure';
import type { Bench, Suite } from '../suite';

const FOLDERS = [5000, 50_000];
const BIG_BYTES = 2 * 1024 ** 3;
const LONG = { timeout: 600_000 };

const entry = (page: Page, name: string): Locator => page.getByRole('grid').getByText(name, { exact: true });

/** Starts a stopwatch that runs from the next input event to the end of the first frame with this text in it. */
async function stopwatch(page: Page, event: string, selector: string, text: string): Promise<() => Promise<number>> {
  const watch = await page.evaluateHandle(
    (wanted) => ({
      elapsed: new Promise<number>((resolve) => {
        const check = (started: number): void => {
          const shown = [...document.querySelectorAll(wanted.selector)].some((one) => one.textContent === wanted.text);
          if (shown) setTimeout(() => resolve(performance.now() - started));
          else requestAnimationFrame(() => check(started));
        };
        const begin = ({ timeStamp }: Event): unknown => requestAnimationFrame(() => check(timeStamp));
        addEventListener(wanted.event, begin, { once: true, capture: true });
      }),
    }),
    { event, selector, text },
  );
  return () => watch.evaluate(({ elapsed }) => elapsed);
}

async function measureFirstLoad(bench: Bench, page: Page, url: string): Promise<void> {
  const scripts: Promise<Buffer>[] = [];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.body()));
  await page.goto(url);
  await entry(page, 'files-5000').waitFor();
  await page.removeAllListeners('response', { behavior: 'wait' });
  const bytes = (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0);
  bench.record('first load, gzipped script', bytes / 1000, 'KB', 200);
}

async function measureFolder(bench: Bench, page: Page, count: number): Promise<void> {
  const label = count.toLocaleString('en');
  const shown = await stopwatch(page, 'dblclick', '.entry-name', 'file-0.txt');
  const whole = await stopwatch(page, 'dblclick', '[role=status]', `${label} items`);
  await entry(page, `files-${count}`).dblclick();
  bench.record(`${label} files: first screen`, await shown(), 'ms', 1000);
  bench.record(`${label} files: all listed`, await whole(), 'ms');

  const clicks: number[] = [];
  for (let index = 0; index < 15; index++) {
    const name = `file-${index}.txt`;
    const selected = await stopwatch(page, 'pointerdown', '[aria-selected=true] .entry-name', name);
    await entry(page, name).click();
    clicks.push(await selected());
  }
  bench.record(`${label} files: a click`, percentile(clicks, 0.5), 'ms', 50);
  await page.keyboard.press('Backspace');
}

async function measureTransfers(bench: Bench, page: Page): Promise<void> {
  const { sandbox, pid } = bench;
  await sandbox.folder.write('big.bin');
  await truncate(sandbox.folder.path('big.bin'), BIG_BYTES);
  await entry(page, 'files-5000').click();
  const uploading = await memoryAdded(pid, async () => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.keyboard.press('Alt+u')]);
    await chooser.setFiles(sandbox.folder.path('big.bin'));
    await entry(page, 'big.bin').waitFor(LONG);
  });
  bench.record('upload 2 GB, server memory added', uploading, 'MB', 100);

  await entry(page, 'big.bin').click();
  const downloading = await memoryAdded(pid, async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Alt+s')]);
    const { size } = await stat(await download.path());
    if (size !== BIG_BYTES) throw new Error(`The download has ${size} bytes.`);
  });
  bench.record('download 2 GB, server memory added', downloading, 'MB', 100);
}

/** The web UI in Chromium. It needs 4 GB of free disk space. */
export default {
  async prepare({ files }) {
    for (const count of FOLDERS) {
      await files.write(`files-${count}/`);
      for (let index = 0; index < count; index++) writeFileSync(files.path(`files-${count}/file-${index}.txt`), '');
    }
  },
  async run(bench) {
    const url = bench.served?.webUrl ?? String(await bench.window?.command('workspaceWebGateway.copyAccessUrl'));
    const browser = await launchBrowser();
    bench.sandbox.defer(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 1400, height: 860 }, locale: 'en-US' });
    await measureFirstLoad(bench, page, url);
    for (const count of FOLDERS) await measureFolder(bench, page, count);
    await measureTransfers(bench, page);
  },
} satisfies Suite;
