import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';

/** A request with exactly these headers; `fetch` would not send Host or Sec-Fetch-Site as given. */
export async function rawRequest(url, headers = {}, { method = 'GET', body = undefined } = {}) {
  const [response] = await once(request(url, { method, headers, agent: false }).end(body), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}
