/** A path setting as it is written in a URL. */
export function urlPath(path: string): string {
  const url = new URL('http://localhost');
  url.pathname = path;
  return url.pathname;
}
