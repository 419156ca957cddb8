import { checkLimit, FileError } from 'boxwood-bvh/formats';
import type { LoadOptions } from '../model.js';
import { baseName, unescapeUri } from './file-names.js';
import { fileSource } from './local-source.js';
import type { ModelSource, SourceFile } from './model-source.js';

/** Downloads a model. Its side files are asked of its own host, and of no other. */
export async function remoteSource(address: string, options: LoadOptions): Promise<ModelSource> {
  if (!URL.canParse(address, document.baseURI)) throw new FileError(address, 'this is not a URL');
  const file = await download(new URL(address, document.baseURI), options);
  return fileSource(file, "could not be fetched from the model's host", options.signal);
}

async function download(url: URL, options: LoadOptions): Promise<SourceFile> {
  const { signal } = options;
  const name = (url.host && unescapeUri(baseName(url.pathname))) || 'model';
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) throw new FileError(name, `the server answered ${response.status}`);
    // Many servers answer for a missing file with their front page.
    if (response.headers.get('content-type')?.startsWith('text/html')) {
      throw new FileError(name, 'the server sent a web page instead of the file');
    }
    const content = await readBody(name, response, options);
    const base = new URL(response.url || url);
    return { name, content, sideFile: (reference) => fetchSideFile(base, reference, options) };
  } catch (error) {
    if (error instanceof FileError || signal?.aborted) throw error;
    const cause = 'the host cannot be reached, or does not let other sites read the file (CORS)';
    throw new FileError(name, `the download failed: ${cause}`);
  }
}

async function readBody(name: string, response: Response, options: LoadOptions): Promise<Blob> {
  const expected = Number(response.headers.get('content-length'));
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let received = 0;
  const write = (chunk: Uint8Array<ArrayBuffer>): void => {
    chunks.push(chunk);
    received += chunk.length;
    checkLimit(name, 'fileBytes', Math.max(expected, received));
    options.onProgress?.('Downloading', expected > 0 ? Math.min(1, received / expected) : 0);
  };
  await response.body?.pipeTo(new WritableStream({ write }));
  return new Blob(chunks);
}

/** A server's folders cannot be listed, so the likely letter cases are tried. */
function spellingsOf(path: string): string[] {
  const withExtension = (recase: (text: string) => string): string =>
    path.replace(/\.\w+$/, recase);
  return [
    path,
    withExtension((extension) => extension.toLowerCase()),
    withExtension((extension) => extension.toUpperCase()),
    path.toLowerCase(),
  ];
}

/** Tries the reference as a path, then as a URL, then its bare name beside the model. */
async function fetchSideFile(
  base: URL,
  reference: string,
  options: LoadOptions,
): Promise<SourceFile | undefined> {
  const path = reference.replaceAll('\\', '/');
  const escape = (text: string): string => text.replace(/[%#?]/g, encodeURIComponent);
  const guesses = [path, baseName(path)].flatMap(spellingsOf).map(escape);
  for (const address of new Set([escape(path), path, ...guesses])) {
    if (!URL.canParse(address, base)) continue;
    const url = new URL(address, base);
    if (url.origin !== base.origin) continue;
    const file = await download(url, options).catch(() => options.signal?.throwIfAborted());
    if (file) return file;
  }
  return undefined;
}
