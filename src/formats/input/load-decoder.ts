import { FileError } from '../file-error.js';
import type { ByteSource } from './byte-source.js';

/** Where the two files of a decoder are. Both are absolute URLs, which in Node start with `file:`. */
export interface DecoderUrls {
  script: string;
  /** @defaultValue `script`, with `.wasm` in place of `.js`. */
  wasm?: string;
}

type Factory<Module> = (settings: object) => Promise<Module>;

/**
 * Starts a new instance of a decoder that was built with Emscripten. Its memory never shrinks, and a
 * bad file can leave it unusable, so an instance serves one file.
 * @param print Receives what the decoder would write to the console.
 */
export async function loadDecoder<Module>(
  source: ByteSource,
  packageName: string,
  urls: DecoderUrls | undefined,
  print: (line: string) => void = () => {},
): Promise<Module> {
  const needs = `reading it needs the package ${packageName}`;
  const install = `Run "npm install ${packageName}" where boxwood-bvh is installed, with --global if that is global`;
  if (!urls)
    throw new FileError(
      source.name,
      `${needs}. ${install}. A program must also pass its URL as "decoder"`,
    );
  if (typeof WebAssembly !== 'object') {
    throw new FileError(source.name, `${needs}, which cannot run without WebAssembly`);
  }
  const { script, wasm = script.replace(/\.js$/, '.wasm') } = urls;
  try {
    const [create, wasmBinary] = await loadFiles<Module>(script, wasm, source.options.signal);
    return await create({ wasmBinary, print, printErr: print });
  } catch (error) {
    source.options.signal?.throwIfAborted();
    const cause = (error as Error).message.split('\n')[0];
    throw new FileError(source.name, `${needs}, which could not be loaded (${cause}). ${install}`);
  }
}

async function loadFiles<Module>(
  script: string,
  wasm: string,
  signal?: AbortSignal,
): Promise<[Factory<Module>, Uint8Array]> {
  if (script.startsWith('file:')) {
    // These are not imported, because a browser's bundler would try to resolve the imports.
    const require = process.getBuiltinModule('module').createRequire(script);
    const path = process.getBuiltinModule('url').fileURLToPath(script);
    const binary = process.getBuiltinModule('fs').readFileSync(new URL(wasm));
    return [require(path) as Factory<Module>, binary];
  }
  const download = async (url: string): Promise<Response> => {
    const response = await fetch(url, { signal });
    const isPage = response.headers.get('content-type')?.startsWith('text/html');
    if (!response.ok || isPage) throw new Error(`the server does not have ${url}`);
    return response;
  };
  const text = await (await download(script)).text();
  // The script is CommonJS, which a module worker can neither import nor pass to `importScripts`.
  const module = { exports: {} };
  // eslint-disable-next-line @typescript-eslint/no-implied-eval
  (new Function('module', 'exports', text) as (...args: object[]) => void)(module, module.exports);
  const binary = new Uint8Array(await (await download(wasm)).arrayBuffer());
  return [module.exports as Factory<Module>, binary];
}
