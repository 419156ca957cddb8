/** The buffers behind the typed arrays among `values`, each once, as `postMessage` demands. */
export function transferList(values: unknown[]): ArrayBuffer[] {
  const buffers = values.filter((value) => ArrayBuffer.isView(value)).map(({ buffer }) => buffer);
  // A SharedArrayBuffer is shared as it is, and may not be listed.
  return [...new Set(buffers.filter((buffer) => buffer instanceof ArrayBuffer))];
}
