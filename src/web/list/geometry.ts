/** How entries lie in the scrolled area: in rows of equal cells. The plain list has one column. */
export interface Geometry {
  readonly columns: number;
  readonly cellWidth: number;
  readonly rowHeight: number;
}

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** The indexes of the entries that a box touches. */
export function indexesIn(box: Box, { columns, cellWidth, rowHeight }: Geometry, count: number): number[] {
  const indexes: number[] = [];
  const firstColumn = Math.max(0, Math.floor(box.left / cellWidth));
  const lastColumn = Math.min(columns - 1, Math.floor((box.left + box.width) / cellWidth));
  for (let row = Math.max(0, Math.floor(box.top / rowHeight)); row * rowHeight < box.top + box.height; row++) {
    for (let column = firstColumn; column <= lastColumn; column++) indexes.push(row * columns + column);
  }
  return indexes.filter((index) => index < count);
}
