import GUI, { NumberController } from 'lil-gui';
import { markValidity, parseCount, parseNumber } from './number-field.js';

/** A lil-gui in the viewer's theme at the end of `parent`, until `signal` aborts. */
export function createControls(parent: HTMLElement, signal: AbortSignal): GUI {
  const gui = new GUI({ container: parent });
  // lil-gui reads typed numbers with parseFloat, which stops at a comma. So it never gets the event.
  const readNumber = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const field = gui.controllers.find(({ domElement }) => domElement.contains(input));
    if (!(field instanceof NumberController)) return;
    event.stopPropagation();
    const value = field._step === 1 ? parseCount(input.value) : parseNumber(input.value);
    if (markValidity(input, Number.isFinite(value))) field._snapClampSetValue(value);
  };
  gui.domElement.addEventListener('input', readNumber, { capture: true });
  // When a field loses the focus, lil-gui shows the last valid value again.
  gui.domElement.addEventListener('focusout', ({ target }) => {
    if (target instanceof HTMLInputElement) markValidity(target, true);
  });
  signal.addEventListener('abort', () => gui.destroy());
  return gui;
}
