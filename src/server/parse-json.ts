import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

/** Parsing takes up to 10 ms a megabyte, and the thread may be the editor's. */
const MAX_BYTES_IN_PLACE = 2 * 1024 * 1024;

function parse(bytes: Uint8Array): unknown {
  return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
}

/** Parses JSON in UTF-8, a large text on another thread. It may take the bytes' memory away. */
export async function parseJson(bytes: Buffer): Promise<unknown> {
  if (bytes.length <= MAX_BYTES_IN_PLACE) return parse(bytes);
  const source = `const { parentPort, workerData } = require('node:worker_threads');
    parentPort.postMessage((${parse.toString()})(workerData));`;
  const worker = new Worker(source, {
    eval: true,
    execArgv: [],
    workerData: bytes,
    transferList: [bytes.buffer as ArrayBuffer],
  });
  return ((await once(worker, 'message')) as [unknown])[0];
}
