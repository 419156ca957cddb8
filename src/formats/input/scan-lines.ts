import { checkLimit } from '../limits.js';
import { BACKSLASH, CARRIAGE_RETURN, isBlank, isLineEnd, LINE_FEED } from './ascii.js';
import { WINDOW_BYTES, type ByteSource } from './byte-source.js';
import { TextScanner } from './text-scanner.js';

/**
 * Calls `readLine` for each line that holds more than blanks and a comment, with the scanner at
 * its first word. What `readLine` leaves of the line is skipped.
 */
export async function scanLines(
  source: ByteSource,
  readLine: (scanner: TextScanner) => void,
  from = { byte: 0, line: 1 },
): Promise<void> {
  let { byte: start, line } = from;
  while (start < source.size) {
    const scanner = new TextScanner(source.name, await wholeLines(source, start), line);
    if (start === 0) scanner.skipByteOrderMark();
    scanWindow(scanner, readLine);
    start += scanner.bytes.length;
    line = scanner.line;
  }
}

function scanWindow(scanner: TextScanner, readLine: (scanner: TextScanner) => void): void {
  while (scanner.hasLine()) {
    if (scanner.hasWord()) readLine(scanner);
    scanner.nextLine();
  }
}

/** A window that stops at the end of a line, so that the scanner needs no bounds checks. */
async function wholeLines(source: ByteSource, start: number): Promise<Uint8Array> {
  for (let length = WINDOW_BYTES; ; length *= 2) {
    const bytes = await source.read(start, length);
    if (start + bytes.length >= source.size) {
      // Two line feeds, since a backslash at the very end would swallow one.
      const closed = new Uint8Array(bytes.length + 2).fill(LINE_FEED, bytes.length);
      closed.set(bytes);
      return closed;
    }
    const end = endOfLastLine(bytes);
    if (end > 0) return bytes.subarray(0, end);
    checkLimit(source.name, 'lineBytes', length + 1);
  }
}

/** Where the last complete line ends, or 0. It never splits a CRLF pair or a continued line. */
function endOfLastLine(bytes: Uint8Array): number {
  for (let at = bytes.length - 2; at > 0; at--) {
    if (!isLineEnd(bytes[at])) continue;
    if (bytes[at] === CARRIAGE_RETURN && bytes[at + 1] === LINE_FEED) continue;
    let before = at - 1;
    if (bytes[at] === LINE_FEED && bytes[before] === CARRIAGE_RETURN) before--;
    while (isBlank(bytes[before])) before--;
    if (bytes[before] !== BACKSLASH) return at + 1;
  }
  return 0;
}
