const FLUSH_MS = 100;

/** A log on standard error. Writing there blocks, so lines go out together, and never while a call is answered. */
export function stderrLog(): (line: string) => void {
  let pending = '';
  const flush = (): void => {
    process.stderr.write(pending);
    pending = '';
  };
  process.once('exit', flush);
  return (line) => {
    if (pending === '') setTimeout(flush, FLUSH_MS).unref();
    pending += `${line}\n`;
  };
}
