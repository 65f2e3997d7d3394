import { t } from 'i18next';
import { Upload, type DetailedError } from 'tus-js-client';
import { Refusal } from '../gateway/client';
import type { Place } from '../places/place';
import { RETRY_DELAYS_MS } from './retries';

interface Options {
  readonly overwrite: boolean;
  readonly signal: AbortSignal;
  readonly onProgress: (sent: number, retrying?: boolean) => void;
}

/** Proxies in front of a forwarded port often cap or buffer a request's body. */
const CHUNK_BYTES = 64 * 1024 * 1024;

/** No answer, a proxy's stand-in for one, or an upload that the dropped request still holds locked. */
const PASSING_STATUSES = new Set([0, 423, 502, 503, 504]);

function isPassing({ originalRequest, originalResponse }: DetailedError): boolean {
  const status = originalResponse?.getStatus() ?? 0;
  // In answer to a PATCH, this is tus saying that the offset is off, which a retry mends.
  if (status === 409) return originalRequest.getMethod() === 'PATCH' && !originalResponse?.getBody().startsWith('{');
  return PASSING_STATUSES.has(status);
}

/** Uploads one file with tus, and gives the id of the change. */
export function sendFile(
  file: File,
  { workspaceId, path }: Place,
  { overwrite, signal, onProgress }: Options,
): Promise<string> {
  let cancel: () => void;
  return new Promise<string>((resolve, reject) => {
    signal.throwIfAborted();
    let sent = 0;
    const upload = new Upload(file, {
      endpoint: new URL('api/uploads', location.href).href,
      metadata: { workspaceId, path, overwrite: String(overwrite) },
      chunkSize: CHUNK_BYTES,
      retryDelays: RETRY_DELAYS_MS,
      storeFingerprintForResuming: false,
      onProgress: (bytes) => onProgress((sent = bytes)),
      onShouldRetry(error) {
        if (isPassing(error)) onProgress(sent, true);
        return isPassing(error);
      },
      onSuccess: ({ lastResponse }) => resolve(lastResponse.getHeader('X-Change-Id') ?? ''),
      onError(error) {
        const response = 'originalResponse' in error ? error.originalResponse : null;
        reject(
          response
            ? Refusal.from(response.getStatus(), response.getBody())
            : new Refusal('UNAVAILABLE', t('error.unreachable')),
        );
      },
    });
    cancel = () => {
      // If the gateway cannot be told, it clears the staged bytes away by itself later.
      upload.abort(true).catch(() => undefined);
      reject(signal.reason as Error);
    };
    signal.addEventListener('abort', cancel);
    upload.start();
  }).finally(() => signal.removeEventListener('abort', cancel));
}
