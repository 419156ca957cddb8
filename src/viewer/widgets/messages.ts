import { find, fromTemplate } from './markup.js';

/** The text that the page shows for a failure. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The latest error, and notices of things that worked only in part. Each stays until dismissed. */
export class Messages {
  private readonly alert = find(document, '[role=alert]');
  private readonly notices = find(document, '#notices');

  constructor() {
    find(document, '#error button').onclick = () => this.alert.replaceChildren();
  }

  error(error: unknown): void {
    this.alert.textContent = messageOf(error);
  }

  notice(text: string): void {
    const shown = Array.from(this.notices.querySelectorAll('p'), (line) => line.textContent);
    if (shown.includes(text)) return;
    const notice = fromTemplate(find(document, '#notice-template'));
    find(notice, 'p').textContent = text;
    find(notice, 'button').onclick = () => notice.remove();
    this.notices.append(notice);
  }

  clear(): void {
    this.alert.replaceChildren();
    this.notices.replaceChildren();
  }
}
