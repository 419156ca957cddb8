import { excerpt, FileError } from '../file-error.js';
import {
  BACKSLASH,
  CARRIAGE_RETURN,
  DOT,
  HASH,
  isBlank,
  isDigit,
  isLineEnd,
  isSpace,
  LINE_FEED,
  LOWER_CASE_BIT,
  LOWER_E,
  MINUS,
  PLUS,
  SPACE,
  ZERO,
} from './ascii.js';

const POWERS_OF_TEN = Float64Array.from({ length: 128 }, (_, power) => Number(`1e${power}`));
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** As C libraries print them: nan, -nan(ind), inf, 1.#QNAN0, -1.#IND00. */
export const NOT_FINITE = /^[+-]?(nan(\(\w*\))?|inf(inity)?|1\.#\w+)$/i;
/** A hash that is part of a name, as in "Material #25" and "#ff8800", starts no comment. */
const TRAILING_COMMENT = /^#(\s|$)|\s#(?!\d)/;

const decoder = new TextDecoder();

/** Reads words and numbers straight from bytes, which must finish with the end of a line. */
export class TextScanner {
  private at = 0;

  constructor(
    private readonly file: string,
    readonly bytes: Uint8Array,
    public line: number,
  ) {}

  error(reason: string): FileError {
    return new FileError(this.file, reason, { line: this.line });
  }

  skipByteOrderMark(): void {
    const [first, second, third] = this.bytes;
    if (first === 0xef && second === 0xbb && third === 0xbf) this.at = 3;
  }

  hasLine(): boolean {
    return this.at < this.bytes.length;
  }

  nextLine(): void {
    this.skipLineEnd(this.findLineEnd());
  }

  /** Moves to the next word of this line, if it has one. A final backslash continues the line. */
  hasWord(): boolean {
    const { bytes } = this;
    let { at } = this;
    while (isBlank(bytes[at])) at++;
    this.at = at;
    const byte = bytes[at];
    if (byte === BACKSLASH) return this.hasWordAfterBackslash();
    return byte !== HASH && !isLineEnd(byte);
  }

  /** Consumes the next word if it is `keyword` in any letter case. Give `keyword` in lower case. */
  accept(keyword: string): boolean {
    const { bytes, at } = this;
    for (let letter = 0; letter < keyword.length; letter++) {
      if ((bytes[at + letter] | LOWER_CASE_BIT) !== keyword.charCodeAt(letter)) return false;
    }
    if (!isSpace(bytes[at + keyword.length])) return false;
    this.at = at + keyword.length;
    return true;
  }

  acceptByte(byte: number): boolean {
    if (this.bytes[this.at] !== byte) return false;
    this.at++;
    return true;
  }

  skipWord(): void {
    if (this.hasWord()) this.at = this.findWordEnd();
  }

  word(): string {
    if (!this.hasWord()) return '';
    return this.textUpTo(this.findWordEnd());
  }

  /** Consumes the rest of the line, and returns it without its comment. */
  name(): string {
    const text = this.textUpTo(this.findLineEnd()).trim();
    const comment = text.search(TRAILING_COMMENT);
    return comment < 0 ? text : text.slice(0, comment).trimEnd();
  }

  /**
   * Correctly rounded for up to 15 digits and a power of ten up to 22, where both operands of
   * the one division are exact; within a few float64 ulps otherwise.
   */
  number(): number {
    if (!this.hasWord()) throw this.error('a number is missing');
    const { bytes } = this;
    let { at } = this;
    const isNegative = bytes[at] === MINUS;
    if (isNegative || bytes[at] === PLUS) at++;

    let mantissa = 0;
    const firstDigit = at;
    while (isDigit(bytes[at])) mantissa = mantissa * 10 + (bytes[at++] - ZERO);
    let digits = at - firstDigit;
    let power = 0;
    if (bytes[at] === DOT) {
      const firstDecimal = ++at;
      while (isDigit(bytes[at])) mantissa = mantissa * 10 + (bytes[at++] - ZERO);
      digits += at - firstDecimal;
      power = firstDecimal - at;
    }
    if ((bytes[at] | LOWER_CASE_BIT) === LOWER_E) {
      const sign = bytes[++at];
      if (sign === MINUS || sign === PLUS) at++;
      if (!isDigit(bytes[at])) return this.numberSlowPath();
      let exponent = 0;
      while (isDigit(bytes[at])) exponent = exponent * 10 + (bytes[at++] - ZERO);
      power += sign === MINUS ? -exponent : exponent;
    }

    const fitsFastPath = digits > 0 && Math.max(digits, Math.abs(power)) < POWERS_OF_TEN.length;
    if (!fitsFastPath || !isSpace(bytes[at])) return this.numberSlowPath();
    this.at = at;
    const size = power < 0 ? mantissa / POWERS_OF_TEN[-power] : mantissa * POWERS_OF_TEN[power];
    return isNegative ? -size : size;
  }

  /** The whole number that starts right here, or 0 if none does. */
  integer(): number {
    const { bytes } = this;
    let { at } = this;
    const isNegative = bytes[at] === MINUS;
    if (isNegative || bytes[at] === PLUS) at++;
    let value = 0;
    while (isDigit(bytes[at])) value = value * 10 + (bytes[at++] - ZERO);
    this.at = at;
    return isNegative ? 0 - value : value;
  }

  /**
   * A fast path for the faces of scans, which make up most of a large file. It consumes words while
   * they are integers from 1 to `largest`, and adds them to `list` as indices from 0.
   */
  readSimpleIndices(largest: number, list: { push(index: number): void }): void {
    const { bytes } = this;
    let { at } = this;
    while (bytes[at] === SPACE) {
      let value = 0;
      let end = at + 1;
      let byte = bytes[end];
      for (; isDigit(byte); byte = bytes[++end]) value = value * 10 + (byte - ZERO);
      if (value === 0 || value > largest || !(byte === SPACE || isLineEnd(byte))) break;
      list.push(value - 1);
      at = end;
    }
    this.at = at;
  }

  isAtWordEnd(): boolean {
    const byte = this.bytes[this.at];
    return isSpace(byte) || byte === HASH || byte === BACKSLASH;
  }

  /** Goes back to the start of the current word, and quotes it for a message. */
  quoteWord(): string {
    while (this.at > 0 && !isSpace(this.bytes[this.at - 1])) this.at--;
    return excerpt(this.word());
  }

  private numberSlowPath(): number {
    const start = this.at;
    const word = this.word();
    if (NOT_FINITE.test(word)) return NaN;
    const [text] = word.split(/[#\\]/, 1);
    if (DECIMAL.test(text)) {
      this.at = start + text.length;
      return Number(text);
    }
    const hint = /^[+-]?\d*,\d+(e[+-]?\d+)?$/i.test(word)
      ? ' (it has a decimal comma; export the file with decimal points)'
      : '';
    throw this.error(`${excerpt(word)} is not a number${hint}`);
  }

  private hasWordAfterBackslash(): boolean {
    const { bytes } = this;
    while (bytes[this.at] === BACKSLASH) {
      let end = this.at + 1;
      while (isBlank(bytes[end])) end++;
      if (!isLineEnd(bytes[end])) return true;
      this.skipLineEnd(end);
      while (isBlank(bytes[this.at])) this.at++;
    }
    return bytes[this.at] !== HASH && !isLineEnd(bytes[this.at]);
  }

  private findWordEnd(): number {
    const { bytes } = this;
    let { at } = this;
    while (!isSpace(bytes[at])) at++;
    return at;
  }

  private findLineEnd(): number {
    const { bytes } = this;
    let { at } = this;
    while (!isLineEnd(bytes[at])) at++;
    return at;
  }

  private skipLineEnd(end: number): void {
    const isPair = this.bytes[end] === CARRIAGE_RETURN && this.bytes[end + 1] === LINE_FEED;
    this.at = end + (isPair ? 2 : 1);
    this.line++;
  }

  private textUpTo(end: number): string {
    const text = decoder.decode(this.bytes.subarray(this.at, end));
    this.at = end;
    return text;
  }
}
