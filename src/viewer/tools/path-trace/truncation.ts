// three.js's loaders trust a file's length. They leave the missing rows of a Radiance image black,
// and never return from an OpenEXR header that has no end. These checks follow only the lengths
// that a file states, and leave every other fault to the loaders.

const RADIANCE_HEADER_BYTES = 65_536;
const RADIANCE_PIXEL_BYTES = 4;
/** A count above this starts a run of one repeated byte. */
const LONGEST_LITERAL = 128;

/** Whether a Radiance file ends before its last pixel. */
export function isRadianceTruncated(bytes: Uint8Array): boolean {
  const header = new TextDecoder('latin1').decode(bytes.subarray(0, RADIANCE_HEADER_BYTES));
  if (!header.startsWith('#?')) return false;
  const size = /\n\s*-Y\s+(\d+)\s+\+X\s+(\d+)[^\n]*\n/.exec(header);
  // The size is on the line after the first empty one.
  if (!size) return !/\n\r?\n[^\n]*\n/.test(header);
  const [height, width] = [Number(size[1]), Number(size[2])];
  const rowBytes = width * RADIANCE_PIXEL_BYTES;
  let at = size.index + size[0].length;

  const isRunLength = bytes[at] === 2 && bytes[at + 1] === 2 && bytes[at + 2] < 128;
  if (!isRunLength || width < 8 || width > 0x7fff) return at + height * rowBytes > bytes.length;
  for (let row = 0; row < height; row++) {
    // A row starts with a marker of the size of a pixel.
    at += RADIANCE_PIXEL_BYTES;
    for (let filled = 0; filled < rowBytes;) {
      if (at >= bytes.length) return true;
      const count = bytes[at];
      const isRun = count > LONGEST_LITERAL;
      filled += isRun ? count - LONGEST_LITERAL : count;
      at += 1 + (isRun ? 1 : count);
    }
  }
  return at > bytes.length;
}

const EXR_MAGIC = 20_000_630;
const EXR_TILED = 0x200;
const EXR_DEEP = 0x800;
const EXR_MULTIPART = 0x1000;

/** Whether an OpenEXR file ends before its last chunk of pixels does. */
export function isExrTruncated(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    return view.getUint32(0, true) === EXR_MAGIC && exrLength(view) > bytes.length;
  } catch (error) {
    if (error instanceof RangeError) return true;
    throw error;
  }
}

/** @throws RangeError if it has to read past the end. */
function exrLength(view: DataView): number {
  const flags = view.getUint32(4, true);
  let at = exrHeaderEnd(view, 8);
  if (flags & EXR_MULTIPART) {
    while (view.getUint8(at) !== 0) at = exrHeaderEnd(view, at);
    at++;
  }
  // The table of the chunks' offsets ends where the first chunk starts.
  let [first, last] = [Infinity, 0];
  for (; at < first; at += 8) {
    const offset = Number(view.getBigUint64(at, true));
    [first, last] = [Math.min(first, offset), Math.max(last, offset)];
  }
  // A table that was never filled in tells nothing, and these kinds of chunk differ by part.
  if (first === 0 || flags & (EXR_DEEP | EXR_MULTIPART)) return last;
  const sizeAt = last + (flags & EXR_TILED ? 16 : 4);
  return sizeAt + 4 + view.getUint32(sizeAt, true);
}

/** An attribute is a name, a type, a size and a value. An empty name ends the header. */
function exrHeaderEnd(view: DataView, start: number): number {
  let at = start;
  const skipString = (): void => {
    while (view.getUint8(at) !== 0) at++;
    at++;
  };
  while (view.getUint8(at) !== 0) {
    skipString();
    skipString();
    at += 4 + view.getUint32(at, true);
  }
  return at + 1;
}
