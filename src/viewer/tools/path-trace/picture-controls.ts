import type { Viewer } from '../../viewer.js';
import { createControls } from '../../widgets/controls.js';
import { find } from '../../widgets/markup.js';
import type { PictureSaver } from './picture-saver.js';

/** The size of the picture, and the button that saves it. */
export function pictureControls(
  { stage }: Viewer,
  panel: HTMLElement,
  saver: PictureSaver,
  signal: AbortSignal,
): void {
  const { size } = saver;
  const [save, followView] = [find(panel, '.save'), find(panel, '.follow-view')];
  const gui = createControls(find(panel, '.picture'), signal).onChange(refresh);
  gui.add(size, 'width').min(1).step(1).name('Width');
  gui.add(size, 'height').min(1).step(1).name('Height');
  find(panel, '.picture').append(followView);

  function refresh(): void {
    for (const controller of gui.controllers) controller.updateDisplay();
    followView.hidden = !size.isTyped;
    save.textContent = saver.isSaving ? 'Saving…' : 'Save PNG';
    // A disabled button would lose the focus, and the keys with it.
    save.ariaDisabled = String(saver.isSaving);
  }

  // A small picture can be done before the second click of a double-click.
  save.onclick = ({ detail }) => {
    if (detail < 2) saver.save();
  };
  followView.onclick = () => {
    size.followView();
    refresh();
  };
  stage.on('camera', refresh, signal);
  saver.on('change', refresh, signal);
  refresh();
}
