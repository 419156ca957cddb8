/** A place on the canvas: each coordinate runs from -1 to 1, with y up. */
export interface Pointer {
  x: number;
  y: number;
}

export const MIDDLE: Pointer = { x: 0, y: 0 };

/** Takes back what a click did, when it turns out to be half of a double-click. */
export type UndoClick = () => void;

interface PointerListeners {
  move(pointer: Pointer): void;
  leave(): void;
  click(pointer: Pointer): UndoClick | void;
  doubleClick(pointer: Pointer): void;
}

/** A press that travels further, in CSS pixels, is a drag. */
const CLICK_SLOP = 5;

/**
 * Reports hovering and clicks, but not drags. A click acts at once, and a double-click first undoes
 * both of its clicks.
 */
export function watchPointer(canvas: HTMLElement, listeners: PointerListeners): void {
  let press: PointerEvent | null = null;
  let lastClicks: (UndoClick | void)[] = [];
  const locate = (event: MouseEvent): Pointer => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return {
      x: (2 * (event.clientX - left)) / width - 1,
      y: 1 - (2 * (event.clientY - top)) / height,
    };
  };

  canvas.addEventListener('pointerdown', (event) => {
    press = event.isPrimary && event.button === 0 ? event : null;
  });
  canvas.addEventListener('pointermove', (event) => {
    if (event.buttons === 0) return listeners.move(locate(event));
    if (press && Math.hypot(event.x - press.x, event.y - press.y) <= CLICK_SLOP) return;
    press = null;
    listeners.leave();
  });
  canvas.addEventListener('pointerup', (event) => {
    lastClicks = [press ? listeners.click(locate(event)) : undefined, lastClicks[0]];
    press = null;
  });
  canvas.addEventListener('pointerleave', () => listeners.leave());
  canvas.addEventListener('dblclick', (event) => {
    for (const undo of lastClicks.splice(0)) undo?.();
    listeners.doubleClick(locate(event));
  });
}
