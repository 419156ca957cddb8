import GUI from 'lil-gui';

/** A lil-gui in the viewer's theme at the end of `parent`, until `signal` aborts. */
export function createControls(parent: HTMLElement, signal: AbortSignal): GUI {
  const gui = new GUI({ container: parent });
  // lil-gui would read 1,5 as 1.
  const mendComma = ({ target }: Event): void => {
    if (!(target instanceof HTMLInputElement) || !target.value.includes(',')) return;
    const at = target.value.indexOf(',');
    target.setRangeText('.', at, at + 1);
  };
  gui.domElement.addEventListener('input', mendComma, { capture: true });
  signal.addEventListener('abort', () => gui.destroy());
  return gui;
}
