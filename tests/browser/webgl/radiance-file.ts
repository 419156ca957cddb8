/** A sky of one colour, given as three mantissas and an exponent that is biased by 136. */
export function radianceFile(rgbe) {
  const header = Buffer.from('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n');
  return Buffer.concat([header, Buffer.alloc(32, Uint8Array.from(rgbe))]);
}
