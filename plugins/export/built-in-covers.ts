import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { crc32, deflate } from 'node:zlib';
import { PNG_SIGNATURE } from './picture';

const WIDTH = 640;
const HEIGHT = 400;
const ROWS_PER_SLICE = 10;

type Colour = readonly [red: number, green: number, blue: number];
/** The colour at a point. `y` runs from 0 at the top to 1, and `x` from 0 to 1.6. */
type Scene = (x: number, y: number) => Colour;

function mix(from: Colour, to: Colour, share: number): Colour {
  const t = Math.min(1, Math.max(0, share));
  return [from[0] + (to[0] - from[0]) * t, from[1] + (to[1] - from[1]) * t, from[2] + (to[2] - from[2]) * t];
}

/** Paints a shape over the background, given how far inside it the point is. The edge is one pixel soft. */
function paint(background: Colour, colour: Colour, inside: number): Colour {
  return mix(background, colour, inside * HEIGHT + 0.5);
}

function ridge(x: number, seed: number): number {
  return Math.sin(x * 3.1 + seed * 2.4) * 0.6 + Math.sin(x * 7.3 + seed * 5.1) * 0.28 + Math.sin(x * 17 + seed) * 0.08;
}

const dawn: Scene = (x, y) => {
  let colour = mix([247, 160, 148], [255, 230, 180], y / 0.55);
  colour = paint(colour, [255, 248, 226], 0.12 - Math.hypot(x - 1.08, y - 0.38));
  for (let hill = 0; hill < 4; hill++) {
    const top = 0.54 + hill * 0.11 + ridge(x, hill + 1) * 0.06;
    colour = paint(colour, mix([226, 148, 146], [58, 44, 92], hill / 3), y - top);
  }
  return colour;
};

const tide: Scene = (x, y) => {
  let colour = mix([170, 220, 236], [240, 249, 240], y / 0.5);
  colour = paint(colour, [255, 214, 130], 0.08 - Math.hypot(x - 0.36, y - 0.24));
  const sail = Math.min(0.485 - y, (y - 0.3) * (x < 1.12 ? 0.35 : 0.55) - Math.abs(x - 1.12));
  const hull = Math.min(y - 0.495, 0.1 - (y - 0.495) - Math.abs(x - 1.135), 0.56 - y);
  colour = paint(paint(colour, [240, 112, 96], sail), [30, 62, 92], hull);
  for (let wave = 0; wave < 5; wave++) {
    const top = 0.53 + wave * 0.095 + Math.sin(x * (13 - wave * 1.7) + wave * 2) * (0.008 + wave * 0.005);
    colour = paint(colour, mix([122, 206, 208], [14, 78, 124], wave / 4), y - top);
  }
  return colour;
};

const aurora: Scene = (x, y) => {
  let colour = mix([12, 16, 48], [30, 66, 102], y / 0.8);
  const [column, row] = [Math.floor(x * 9), Math.floor(y * 9)];
  const scatter = (seed: number): number =>
    0.5 + 0.4 * Math.sin(column * 127.1 + row * row * 311.7 + column * row * seed);
  const star = Math.hypot(x - (column + scatter(3.7)) / 9, y - (row + scatter(9.2) ** 2) / 9);
  colour = paint(colour, [226, 236, 255], 0.003 * scatter(5.3) - star);
  const above = 0.48 + Math.sin(x * 3.4 + 0.6) * 0.1 - x * 0.05 - y;
  const glow = above > 0 ? Math.exp(-above * 7) : Math.exp(-((above * 30) ** 2));
  colour = mix(colour, mix([96, 240, 184], [150, 110, 230], above * 4), glow * 0.8);
  colour = paint(colour, [22, 38, 70], y - 0.76 - ridge(x * 1.4, 7) * 0.07);
  return paint(colour, [8, 14, 34], y - 0.88 - ridge(x, 3) * 0.04);
};

export const BUILT_IN_COVERS = {
  dawn: { name: 'Dawn', scene: dawn },
  tide: { name: 'Tide', scene: tide },
  aurora: { name: 'Aurora', scene: aurora },
} as const;

export type BuiltInCover = keyof typeof BUILT_IN_COVERS;

/** Draws a cover as a PNG. */
export async function drawCover(id: BuiltInCover): Promise<Buffer> {
  const stride = 1 + WIDTH * 3;
  const rows = Buffer.alloc(stride * HEIGHT);
  for (let y = 0; y < HEIGHT; y++) {
    if (y % ROWS_PER_SLICE === 0) await setImmediate();
    const row = rows.subarray(y * stride, (y + 1) * stride);
    for (let x = 0; x < WIDTH; x++) row.set(BUILT_IN_COVERS[id].scene(x / HEIGHT, y / HEIGHT), 1 + x * 3);
    // PNG's filter 1 stores each byte as its difference from the pixel to its left, which packs gradients well.
    row[0] = 1;
    for (let at = stride - 1; at > 3; at--) row[at] = (row[at] ?? 0) - (row[at - 3] ?? 0);
  }
  const eightBitRgb = Buffer.from([8, 2, 0, 0, 0]);
  return Buffer.concat([
    PNG_SIGNATURE,
    chunk('IHDR', Buffer.concat([uint32(WIDTH), uint32(HEIGHT), eightBitRgb])),
    chunk('IDAT', await promisify(deflate)(rows)),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
