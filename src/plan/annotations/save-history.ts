import type { Annotation } from './annotation.js';

/** How many saves back a common ancestor can be found. Tabs normally synchronise within a few. */
const SAVES_KEPT = 32;
/** The id of the empty state before the first save. */
const EMPTY = 'empty';

/**
 * The saves that one tab has made or merged, kept to find the base of a three-way merge. Browsers
 * tell other tabs of a save with a delay, so another tab may save without having seen it. An
 * annotation that is missing from that save must not be taken for a deletion.
 */
export class SaveHistory {
  /** The ids of those saves and of their ancestors, oldest first. */
  saveIds = [EMPTY];
  private readonly saves = new Map<string, Annotation[]>([[EMPTY, []]]);

  /** The annotations of the latest known save that is among `saveIds`, if there is one. */
  commonAncestor(saveIds: string[]): Annotation[] | undefined {
    return [...this.saves].findLast(([name]) => saveIds.includes(name))?.[1];
  }

  /** Records a save. The last of `saveIds` is its own id. */
  record(saveIds: string[], annotations: Annotation[]): void {
    this.saveIds = [...new Set([...this.saveIds, ...saveIds])].slice(-SAVES_KEPT);
    this.saves.set(saveIds.at(-1)!, annotations);
    for (const old of this.saves.keys()) if (!this.saveIds.includes(old)) this.saves.delete(old);
  }

  /**
   * Starts again from a stored value that has no save in common with this history. A value without
   * ids gets a hash of its text as its id, which is the same in every tab.
   */
  restart(text: string, saveIds: string[], annotations: Annotation[]): void {
    this.saveIds = [];
    this.saves.clear();
    this.record(saveIds.length > 0 ? saveIds : [hashOf(text)], annotations);
  }
}

/** FNV-1a. */
function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}
