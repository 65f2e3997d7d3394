/** A path setting as it is written in a URL. */
export function urlPath(path: string): string {
  const url = new URL('http://localhost');
  url.pathname = path;
  return url.pathname;
}

/** Where clients reach the MCP endpoint. */
export function endpointUrl({ host, port, path }: { host: string; port: number; path: string }): string {
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}${urlPath(path)}`;
}
