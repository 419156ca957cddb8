import { FileError } from 'boxwood-bvh/formats';
import { checkLimit } from '../../formats/limits.js';
import type { LoadOptions } from '../loaded-scene.js';
import { baseName, unescapeUri } from './file-names.js';
import { IdleTimeout } from './idle-timeout.js';
import { fileSource } from './local-source.js';
import type { ModelSource, SourceFile } from './model-source.js';

/** A model opens without its materials and textures once their host has been silent this long. */
const IDLE_SECONDS = 10;

/** The server gave no file at this address, so another spelling of it may be worth a try. */
class NotServedError extends FileError {}

/**
 * Downloads a model. Its side files are requested only from its own origin.
 * @param base The URL that a relative `address` starts from.
 */
export async function remoteSource(
  address: string,
  base: string,
  options: LoadOptions,
): Promise<ModelSource> {
  if (!URL.canParse(address, base)) throw new FileError(address, 'this is not a URL');
  const timeout = new IdleTimeout(1000 * IDLE_SECONDS);
  const file = await download(new URL(address, base), options, timeout, true);
  return fileSource(file, "could not be fetched from the model's host", options.signal);
}

async function download(
  url: URL,
  options: LoadOptions,
  timeout: IdleTimeout,
  isRequired: boolean,
): Promise<SourceFile> {
  const name = (url.host && unescapeUri(baseName(url.pathname))) || 'model';
  const signals = [options.signal, isRequired ? undefined : timeout.signal];
  const signal = AbortSignal.any(signals.filter((each) => each !== undefined));
  const onProgress = (fraction: number): void => {
    timeout.restart();
    options.onProgress?.('Downloading', fraction);
  };
  const fetchFile = async (): Promise<SourceFile> => {
    const response = await request(name, url, signal);
    const base = new URL(response.url || url);
    const fileAt: SourceFile['fileAt'] = async (path, { isRequired = false }) => {
      for (const address of addressesOf(base, path)) {
        try {
          return await download(address, options, timeout, isRequired);
        } catch (error) {
          if (!(error instanceof NotServedError)) throw error;
        }
      }
      return undefined;
    };
    return { name, content: await readBody(name, response, onProgress), fileAt };
  };
  try {
    return await (isRequired ? fetchFile() : timeout.watch(fetchFile));
  } catch (error) {
    options.signal?.throwIfAborted();
    if (!signal.aborted) throw error;
    throw new FileError(name, `the server sent nothing for ${IDLE_SECONDS} seconds`);
  }
}

async function request(name: string, url: URL, signal: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal }).catch(() => {
    const cause = 'the host cannot be reached, or does not let other sites read the file (CORS)';
    throw new NotServedError(name, `the download failed: ${cause}`);
  });
  if (!response.ok) throw new NotServedError(name, `the server answered ${response.status}`);
  // Many servers answer for a missing file with their front page.
  if (response.headers.get('content-type')?.startsWith('text/html')) {
    throw new NotServedError(name, 'the server sent a web page instead of the file');
  }
  return response;
}

async function readBody(
  name: string,
  response: Response,
  onProgress: (fraction: number) => void,
): Promise<Blob> {
  const expected = Number(response.headers.get('content-length'));
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let received = 0;
  const write = (chunk: Uint8Array<ArrayBuffer>): void => {
    chunks.push(chunk);
    received += chunk.length;
    checkLimit(name, 'fileBytes', Math.max(expected, received));
    onProgress(expected > 0 ? Math.min(1, received / expected) : 0);
  };
  await response.body?.pipeTo(new WritableStream({ write })).catch((error: unknown) => {
    if (error instanceof FileError) throw error;
    throw new FileError(name, 'the download broke off before the end of the file');
  });
  return new Blob(chunks);
}

/** A server's folders cannot be listed, so the likely spellings of a path are tried in turn. */
function addressesOf(base: URL, path: string): URL[] {
  const escape = (text: string): string => text.replace(/[%#?]/g, encodeURIComponent);
  const otherCases = [
    path.replace(/\.\w+$/, (extension) => extension.toLowerCase()),
    path.replace(/\.\w+$/, (extension) => extension.toUpperCase()),
    path.toLowerCase(),
  ];
  return [...new Set([escape(path), path, ...otherCases.map(escape)])]
    .filter((address) => URL.canParse(address, base))
    .map((address) => new URL(address, base))
    .filter((url) => url.origin === base.origin);
}
