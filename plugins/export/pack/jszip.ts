import { crc32 } from 'node:zlib';
import Crc32Probe from 'jszip/lib/stream/Crc32Probe.js';

export { default as JSZip } from 'jszip';

// JSZip works out checksums a byte at a time, on the thread that the editor shares. Node's are many times quicker.
Crc32Probe.prototype.processChunk = function (chunk) {
  // JSZip keeps it signed, and Node unsigned.
  this.streamInfo.crc32 = crc32(chunk.data, this.streamInfo.crc32 >>> 0) | 0;
  this.push(chunk);
};
