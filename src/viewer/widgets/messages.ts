import { find, fromTemplate } from './markup.js';

/** The text that the page shows for a failure. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What a message is about, such as a model, a tool or the label of a job. */
type Topic = object | string;

/**
 * Errors, and notices of things that worked only in part. Each stays until the user dismisses it, or
 * until whoever showed it withdraws its topic because it is no longer true.
 */
export class Messages {
  private readonly errors = new Map<Topic | undefined, string>();
  private readonly notices = new Map<HTMLElement, Topic | undefined>();

  constructor() {
    find(document, '#error button').onclick = () => {
      this.errors.clear();
      this.showErrors();
    };
  }

  /** Replaces the last error on the same topic. */
  error(error: unknown, topic?: Topic): void {
    this.errors.set(topic, messageOf(error));
    this.showErrors();
  }

  notice(text: string, topic?: Topic): void {
    if ([...this.notices.keys()].some((shown) => find(shown, 'p').textContent === text)) return;
    const notice = fromTemplate(find(document, '#notice-template'));
    find(notice, 'p').textContent = text;
    find(notice, 'button').onclick = () => this.remove(notice);
    find(document, '#notices').append(notice);
    this.notices.set(notice, topic);
  }

  withdraw(topic: Topic): void {
    if (this.errors.delete(topic)) this.showErrors();
    for (const [notice, own] of this.notices) if (own === topic) this.remove(notice);
  }

  clear(): void {
    this.errors.clear();
    this.showErrors();
    for (const notice of this.notices.keys()) this.remove(notice);
  }

  private remove(notice: HTMLElement): void {
    notice.remove();
    this.notices.delete(notice);
  }

  private showErrors(): void {
    const alert = find(document, '[role=alert]');
    const text = [...new Set(this.errors.values())].join('\n\n');
    // A screen reader would read the same text out again.
    if (alert.textContent !== text) alert.textContent = text;
  }
}
