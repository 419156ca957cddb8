const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const BIT_DEPTH = 8;
const TRUECOLOUR = 2;
const CRC_POLYNOMIAL = 0xedb88320;

/** A data URL of a PNG, from three bytes for each pixel. It needs no canvas. */
export async function pngUrl(rgb: Uint8Array, width: number, height: number): Promise<string> {
  const stride = 3 * width;
  // Each row starts with its filter type, which is 0 for none.
  const rows = new Uint8Array((stride + 1) * height);
  for (let row = 0; row < height; row++) {
    rows.set(rgb.subarray(row * stride, (row + 1) * stride), row * (stride + 1) + 1);
  }
  const deflated = new Blob([rows]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = [
    SIGNATURE,
    chunk('IHDR', [...bigEndian(width), ...bigEndian(height), BIT_DEPTH, TRUECOLOUR, 0, 0, 0]),
    chunk('IDAT', new Uint8Array(await new Response(deflated).arrayBuffer())),
    chunk('IEND', []),
  ].flat();
  return `data:image/png;base64,${btoa(bytes.map((byte) => String.fromCharCode(byte)).join(''))}`;
}

function chunk(type: string, data: Iterable<number>): number[] {
  const body = [...new TextEncoder().encode(type), ...data];
  let crc = ~0;
  for (const byte of body) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? CRC_POLYNOMIAL : 0);
  }
  return bigEndian(body.length - type.length).concat(body, bigEndian(~crc));
}

const bigEndian = (word: number): number[] =>
  [24, 16, 8, 0].map((shift) => (word >>> shift) & 0xff);
