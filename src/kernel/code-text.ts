// The kernel's code as printable ASCII, a character for each common byte. Base64 spreads bytes over
// characters, which hides their repeats from gzip: it would add about 2.7 kB to the core.

/** A byte is one of this many digits, from `FIRST_DIGIT` on, after the prefix of its third. */
const DIGITS = 86;
const FIRST_DIGIT = 40;
const PREFIXES = ['', '!', '#'];
/** Wraps 0xfd, which starts every SIMD instruction, into the third without a prefix. */
const SHIFT = 3;

export function textOfCode(code: Uint8Array): string {
  const values = Array.from(code, (byte) => (byte + SHIFT) % 256);
  const digitOf = (value: number): string => String.fromCharCode(FIRST_DIGIT + (value % DIGITS));
  return values.map((value) => PREFIXES[Math.floor(value / DIGITS)] + digitOf(value)).join('');
}

export function codeOfText(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(text.match(/[!#]?./g)!, (token) => {
    const third = PREFIXES.indexOf(token.slice(0, -1));
    return third * DIGITS + token.charCodeAt(token.length - 1) - FIRST_DIGIT - SHIFT;
  });
}
