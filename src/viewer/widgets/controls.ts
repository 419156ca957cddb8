import GUI from 'lil-gui';

/** A lil-gui in the viewer's theme at the end of `parent`, until `signal` aborts. */
export function createControls(parent: HTMLElement, signal: AbortSignal): GUI {
  const gui = new GUI({ container: parent });
  signal.addEventListener('abort', () => gui.destroy());
  return gui;
}
