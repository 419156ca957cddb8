export const LINE_FEED = 0x0a;
export const CARRIAGE_RETURN = 0x0d;
export const SPACE = 0x20;
export const HASH = 0x23;
export const PLUS = 0x2b;
export const MINUS = 0x2d;
export const DOT = 0x2e;
export const SLASH = 0x2f;
export const ZERO = 0x30;
export const BACKSLASH = 0x5c;
export const LOWER_E = 0x65;
/** Set in a lower-case letter, clear in its capital. */
export const LOWER_CASE_BIT = 0x20;

const TAB = 0x09;
const FORM_FEED = 0x0c;
const DOS_END_OF_FILE = 0x1a;

export function isLineEnd(byte: number): boolean {
  return byte === LINE_FEED || byte === CARRIAGE_RETURN;
}

export function isBlank(byte: number): boolean {
  return byte === SPACE || byte === TAB || byte === FORM_FEED || byte === DOS_END_OF_FILE;
}

export function isDigit(byte: number): boolean {
  return (byte - ZERO) >>> 0 < 10;
}

export function isSpace(byte: number): boolean {
  return byte <= SPACE && (isBlank(byte) || isLineEnd(byte));
}
