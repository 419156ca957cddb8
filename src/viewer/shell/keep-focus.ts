import { find } from '../widgets/markup.js';
import type { Toolbox } from './toolbox.js';

/**
 * A control that is disabled, hidden or removed by its own use would drop the focus to the page.
 * The focus goes to the outliner's list if the control was in the outliner, and otherwise to the view.
 */
export function keepFocus(toolbox: Toolbox): void {
  for (const type of ['click', 'keydown']) {
    let used: Element | null = null;
    let wasInOutliner = false;
    const remember = (): void => {
      used = document.activeElement;
      wasInOutliner = find(document, '#outliner').contains(used);
    };
    const restoreFocus = (): void => {
      const isLost = used?.matches(':disabled') || used?.checkVisibility() === false;
      if (!isLost || ![used, document.body].includes(document.activeElement)) return;
      const list = find(document, '[role=tree]');
      if (wasInOutliner && list.checkVisibility()) list.focus();
      else toolbox.focusView();
    };
    addEventListener(type, remember, { capture: true });
    addEventListener(type, restoreFocus);
  }
}
