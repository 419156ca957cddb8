import { between, distanceBetween, type Vec2 } from 'boxwood-bvh/plan';

/** The pointer, in pixels from the canvas's top left corner. */
export interface PlanPointer {
  pixel: Vec2;
  shift: boolean;
  /** How many pixels it may miss by. */
  reach: number;
}

export interface Drag {
  move(pointer: PlanPointer): void;
  end(): void;
  cancel(): void;
}

export interface GestureListeners {
  hover(pointer: PlanPointer | null): void;
  click(pointer: PlanPointer): void;
  /** Gets where the press began. Returns null to let the drag pan. */
  drag(pointer: PlanPointer): Drag | null;
  pan(right: number, down: number): void;
  zoom(factor: number, pixel: Vec2): void;
}

export const MOUSE_REACH = 5;
const FINGER_REACH = 12;
/**
 * The base-2 logarithm of the zoom for each pixel of scrolling. A trackpad pinch arrives as Ctrl
 * with small steps.
 */
const WHEEL_OCTAVES = 1 / 300;
const PINCH_OCTAVES = 1 / 70;
const PIXELS_PER_LINE = 33;

/** Turns a mouse, a pen and fingers into the gestures of a map. */
export function watchGestures(canvas: HTMLElement, listeners: GestureListeners): void {
  const pointers = new Map<number, Vec2>();
  /** A press that has not yet moved far enough to be a drag. */
  let press: PlanPointer | null = null;
  let drag: Drag | null = null;

  function pointerOf(event: MouseEvent): PlanPointer {
    const { left, top } = canvas.getBoundingClientRect();
    const reach = (event as PointerEvent).pointerType === 'touch' ? FINGER_REACH : MOUSE_REACH;
    return { pixel: [event.clientX - left, event.clientY - top], shift: event.shiftKey, reach };
  }

  function abandon(): void {
    drag?.cancel();
    press = drag = null;
  }

  /** One pointer pans. With two, what is between them follows both. */
  function moveView(from: Vec2, to: Vec2, other: Vec2 | undefined): void {
    const share = other ? 0.5 : 1;
    listeners.pan(share * (to[0] - from[0]), share * (to[1] - from[1]));
    if (!other) return;
    const factor = distanceBetween(to, other) / distanceBetween(from, other);
    if (factor > 0 && factor < Infinity) listeners.zoom(factor, between(to, other));
  }

  canvas.onpointerdown = (event) => {
    abandon();
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointerOf(event).pixel);
    if (pointers.size === 1 && event.button === 0) press = pointerOf(event);
    listeners.hover(pointerOf(event));
  };

  canvas.onpointermove = (event) => {
    const pointer = pointerOf(event);
    const last = pointers.get(event.pointerId);
    listeners.hover(pointer);
    if (!last || (press && distanceBetween(press.pixel, pointer.pixel) < press.reach)) return;
    if (press) drag = listeners.drag(press);
    press = null;
    const other = [...pointers.values()].find((pixel) => pixel !== last);
    pointers.set(event.pointerId, pointer.pixel);
    if (drag) drag.move(pointer);
    else moveView(last, pointer.pixel, other);
  };

  canvas.onpointerup = (event) => {
    pointers.delete(event.pointerId);
    drag?.end();
    drag = null;
  };

  // Not on pointerup: after a tap the canvas takes the focus, which a click may want to move.
  canvas.onclick = () => {
    if (press) listeners.click(press);
    press = null;
  };

  canvas.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    abandon();
  };

  // A lifted finger leaves too, but what it touched is still worth reading.
  canvas.onpointerleave = (event) => event.pointerType !== 'touch' && listeners.hover(null);
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaMode === 0 ? event.deltaY : event.deltaY * PIXELS_PER_LINE;
    const isPinch = event.ctrlKey && Math.abs(pixels) < PIXELS_PER_LINE;
    listeners.zoom(
      2 ** (-pixels * (isPinch ? PINCH_OCTAVES : WHEEL_OCTAVES)),
      pointerOf(event).pixel,
    );
  };
}
