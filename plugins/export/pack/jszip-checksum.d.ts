declare module 'jszip/lib/stream/Crc32Probe.js' {
  interface Chunk {
    readonly data: Uint8Array;
  }

  /** The step of JSZip's chain that works out an entry's checksum. */
  export default class Crc32Probe {
    streamInfo: { crc32: number };
    processChunk(chunk: Chunk): void;
    push(chunk: Chunk): void;
  }
}
