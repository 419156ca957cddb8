import { find, fromMarkup } from '../widgets/markup.js';
import markup from './compiling-notice.html?raw';

/** Says "Compiling…" before a draw that may block the page, which can then paint nothing. */
export class CompilingNotice {
  private readonly card = fromMarkup(markup);
  private frame = 0;
  private isPainted = false;

  /** Returns whether the user can see it yet. */
  show(): boolean {
    if (this.card.isConnected) return this.isPainted;
    find(document, '#jobs').append(this.card);
    // A frame's callbacks run before it is painted, so it takes two.
    this.frame = requestAnimationFrame(() => {
      this.frame = requestAnimationFrame(() => (this.isPainted = true));
    });
    return false;
  }

  hide(): void {
    cancelAnimationFrame(this.frame);
    this.card.remove();
    this.isPainted = false;
  }
}
