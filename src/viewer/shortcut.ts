/** What some keys do, and their line on the help dialog. */
export interface Shortcut {
  /** As `keyName` writes them. */
  keys: string[];
  description: string;
  /** It is off while a tool shows a view of its own. */
  needs3d?: boolean;
  run(event: KeyboardEvent): void;
}

const ARROWS: Record<string, [right: number, up: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const ALIASES: Record<string, string> = { '=': '+', '-': '−', Backspace: 'Delete', Escape: 'Esc' };

/**
 * The pan for one key press, in CSS pixels. It is small enough to bring the crosshair within
 * snapping reach of any point.
 */
const PAN_STEP = 12;
const HELD_PAN_STEP = 36;

/**
 * A key's name, such as `F`, `Ctrl+Z`, `Esc` or `Arrows`. Shift is not part of it: a shortcut
 * checks that itself.
 */
export function keyName({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): string {
  const cap = key.length === 1 ? key.toUpperCase() : key;
  const name = key in ARROWS ? 'Arrows' : (ALIASES[key] ?? cap);
  // Some keyboards need Alt to type punctuation.
  if (altKey) return /^\w/.test(name) ? `Alt+${name}` : name;
  return ctrlKey || metaKey ? `Ctrl+${name}` : name;
}

/** A step of some length in the direction of an arrow key. */
export function arrowStep({ key }: KeyboardEvent, length: number): [right: number, up: number] {
  const [right, up] = ARROWS[key];
  return [right * length, up * length];
}

/** How far to drag a view for an arrow key, so that its middle goes that way. */
export function arrowDrag(event: KeyboardEvent): [right: number, down: number] {
  const [right, up] = arrowStep(event, event.repeat ? HELD_PAN_STEP : PAN_STEP);
  return [-right, up];
}
