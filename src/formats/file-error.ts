/** Where in a file a fault lies. Lines count from 1, bytes from 0. */
export interface FilePlace {
  line?: number;
  byte?: number;
}

/** A file that cannot be read. The message names the file, the line or byte, and the cause. */
export class FileError extends Error {
  override readonly name = 'FileError';

  constructor(
    readonly file: string,
    readonly reason: string,
    readonly place: FilePlace = {},
  ) {
    super(`${file}${describePlace(place)}: ${reason}`);
  }
}

function describePlace({ line, byte }: FilePlace): string {
  if (line !== undefined) return `, line ${line}`;
  return byte === undefined ? '' : `, byte ${byte}`;
}

/** A piece of a file, made short and printable for a message. */
export function excerpt(text: string): string {
  const short = text.length > 40 ? `${text.slice(0, 40)}…` : text;
  return `"${short.replace(/\p{Cc}/gu, '\ufffd')}"`;
}
