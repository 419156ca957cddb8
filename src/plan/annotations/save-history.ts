import type { Annotation } from './annotation.js';

/** How far back two tabs can part and still find where. They hear of each other within a few. */
const SAVES_KEPT = 32;
/** Names for a storage before its first save, and for a value that has no lineage. */
const EMPTY = 'empty';
const UNNAMED = 'unnamed';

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
    const name = lineage.at(-1) ?? UNNAMED;
    this.lineage = [...new Set([...this.lineage, ...lineage, name])].slice(-SAVES_KEPT);
    this.saves.set(name, annotations);
    for (const old of this.saves.keys()) if (!this.lineage.includes(old)) this.saves.delete(old);
  }
}
