/** What is used of a terminal's stream. */
export interface Terminal {
  columns?: number;
  write(text: string): unknown;
}

/** `fraction` runs from 0 to 1 within each stage. */
export type ShowProgress = (stage: string, fraction: number) => void;

const TO_LINE_START = '\r';
const ERASE_REST = '\x1b[K';

/**
 * One line of a terminal that is rewritten in place. It never hides the cursor, so the command needs
 * no handler for Ctrl+C, which could not run while the thread is busy.
 */
export class ProgressLine {
  private shown = '';

  /** Without a terminal, nothing is written. */
  constructor(private readonly terminal: Terminal | undefined) {}

  show(stage: string, fraction: number): void {
    // A line that wrapped could not be rewritten.
    const width = (this.terminal?.columns || 80) - 1;
    this.draw(`${stage} ${Math.floor(100 * fraction)}%`.slice(0, width));
  }

  clear(): void {
    this.draw('');
  }

  private draw(text: string): void {
    if (text !== this.shown) this.terminal?.write(TO_LINE_START + text + ERASE_REST);
    this.shown = text;
  }
}
