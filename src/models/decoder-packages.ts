/**
 * The decoders that stay files of their own, and are loaded only when a model needs them. The viewer
 * fetches each from `decoders/PACKAGE/`, which holds `files` from the package's `folder`.
 */
export const DECODER_PACKAGES = {
  'occt-import-js': {
    folder: 'dist',
    files: [
      'occt-import-js.js',
      'occt-import-js.wasm',
      'license.occt-import-js.txt',
      'license.occt.txt',
    ],
  },
  'laz-perf': { folder: 'lib/worker', files: ['laz-perf.js', 'laz-perf.wasm'] },
};

export type DecoderName = keyof typeof DECODER_PACKAGES;

/** The path within the viewer of each file, and its specifier within the installed packages. */
export const DECODER_ROUTES = new Map(
  Object.entries(DECODER_PACKAGES).flatMap(([name, { folder, files }]) =>
    files.map((file) => [`decoders/${name}/${file}`, `${name}/${folder}/${file}`]),
  ),
);
