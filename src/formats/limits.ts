import { FileError } from './file-error.js';

/** Input past any of these is refused. */
export const LIMITS = {
  /** One file; also the unzipped size of an archive. */
  fileBytes: 4 * 2 ** 30,
  /** Triangles, segments and points in one file. A mesh that is instanced counts once. */
  primitives: 50_000_000,
  vertices: 150_000_000,
  /** Ear clipping is quadratic at worst. */
  polygonCorners: 100_000,
  lineBytes: 64 * 2 ** 20,
  /** Build items and components of a 3MF file, each time that they are placed. */
  instances: 1_000_000,
  /** The decoders hold a whole file, and what they make of it, in 2 GiB. */
  cadBytes: 256 * 2 ** 20,
  lazBytes: 2 ** 30,
} as const;

const NOUNS: Record<keyof typeof LIMITS, string> = {
  fileBytes: 'bytes',
  primitives: 'triangles, segments or points',
  vertices: 'vertices',
  polygonCorners: 'corners in one polygon',
  lineBytes: 'bytes in one line',
  instances: 'instances',
  cadBytes: 'bytes of STEP or IGES',
  lazBytes: 'bytes of LAZ',
};

/** Throws a {@link FileError} if `amount` is past the limit. */
export function checkLimit(file: string, limit: keyof typeof LIMITS, amount: number): void {
  if (amount <= LIMITS[limit]) return;
  const [found, most] = [amount, LIMITS[limit]].map((count) => count.toLocaleString('en'));
  throw new FileError(file, `${found} ${NOUNS[limit]} are more than the limit of ${most}`);
}
