import { nodeModule } from './node-modules.js';

/** Only so much of a file is held twice while it is copied. */
const PIECE_BYTES = 2 ** 24;

/**
 * Node cannot send a worker a Blob whose bytes are in a file, as those of `openAsBlob` are, and
 * nothing tells such a Blob from another. So in Node the bytes are first read into memory.
 */
export async function sendableBlob(blob: Blob, signal: AbortSignal | undefined): Promise<Blob> {
  if (!nodeModule('worker_threads') || !(blob instanceof Blob)) return blob;
  const pieces: Blob[] = [];
  for (let start = 0; start < blob.size; start += PIECE_BYTES) {
    signal?.throwIfAborted();
    pieces.push(new Blob([await blob.slice(start, start + PIECE_BYTES).arrayBuffer()]));
  }
  return new Blob(pieces);
}
