import type { Annotation } from './annotation.js';

/** How far back two tabs can part and still find where. They hear of each other within a few. */
const SAVES_KEPT = 32;
/** The name of a storage before its first save. */
const EMPTY = 'empty';

/**
 * The saves that one tab has made or taken in. Browsers pass a save on to other tabs a moment late,
 * so the next may be made without it. What that one lacks was then not deleted, but never seen.
 */
export class SaveHistory {
  /** Their names and those of their forerunners, oldest first. */
  lineage = [EMPTY];
  private readonly saves = new Map<string, Annotation[]>([[EMPTY, []]]);

  /** The latest of them that went into a save with this lineage, if one is known to have. */
  sharedWith(lineage: string[]): Annotation[] | undefined {
    return [...this.saves].findLast(([name]) => lineage.includes(name))?.[1];
  }

  /** The last name of a lineage is that of the save itself. */
  record(lineage: string[], annotations: Annotation[]): void {
    this.lineage = [...new Set([...this.lineage, ...lineage])].slice(-SAVES_KEPT);
    this.saves.set(lineage.at(-1)!, annotations);
    for (const old of this.saves.keys()) if (!this.lineage.includes(old)) this.saves.delete(old);
  }

  /**
   * Starts again from a value that shares no save with this history. One without a lineage is named
   * by its text, so that every tab calls it the same.
   */
  restart(text: string, lineage: string[], annotations: Annotation[]): void {
    this.lineage = [];
    this.saves.clear();
    this.record(lineage.length > 0 ? lineage : [hashOf(text)], annotations);
  }
}

/** FNV-1a. */
function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}
