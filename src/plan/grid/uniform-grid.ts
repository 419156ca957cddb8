import { longestSide, rectsMeet, type Rect } from '../rect.js';
import { cellSizeFor } from './cell-size.js';
import { cellCount, SparseCells, type CellRange } from './sparse-cells.js';

/** An item that would be in more cells than this goes into the list of large ones. */
const MAX_CELLS = 64;
/**
 * Cell numbers are clamped to this, so that adding 1 stays exact. Anything beyond shares the last
 * cell.
 */
const LAST_CELL = 2 ** 50;
/** The cell size is checked after edits to this share of the items, which keeps an edit O(1). */
const CHECK_SHARE = 1 / 4;

/** A size that changes by less than this share has only been rounded. */
const SAME_SIZE = 1e-6;

interface Entry<Key> extends Rect, CellRange {
  key: Key;
}

/**
 * An index of boxes that move. It has no bounds, and keeps its cell at 2 to 4 times the size of the
 * median item.
 *
 * @example
 * const grid = new UniformGrid<string>();
 * grid.insert('door', { minX: 0, minY: 0, maxX: 1, maxY: 2 });
 * grid.query(camera.worldBox(20));
 */
export class UniformGrid<Key> {
  private readonly entries = new Map<Key, Entry<Key>>();
  private readonly large = new Set<Entry<Key>>();
  private cells = new SparseCells<Entry<Key>>();
  private side = 1;
  private edits = 0;

  get size(): number {
    return this.entries.size;
  }

  get cellSize(): number {
    return this.side;
  }

  /** How many items are too large for the cells. Every query tests those. */
  get largeCount(): number {
    return this.large.size;
  }

  has(key: Key): boolean {
    return this.entries.has(key);
  }

  /** Copies `rect`. Throws if the key is in use. */
  insert(key: Key, rect: Rect): void {
    checkRect(rect);
    if (this.has(key)) throw new RangeError(`The grid already holds ${String(key)}`);
    const { minX, minY, maxX, maxY } = rect;
    const entry = { key, minX, minY, maxX, maxY, left: 0, bottom: 0, right: 0, top: 0 };
    this.entries.set(key, entry);
    this.link(entry);
    this.countEdit();
  }

  /** Gives an item another box, of any size. Throws if there is no such item. */
  move(key: Key, rect: Rect): void {
    checkRect(rect);
    const entry = this.entries.get(key);
    if (!entry) throw new RangeError(`The grid does not hold ${String(key)}`);
    const isResized =
      Math.abs(longestSide(rect) - longestSide(entry)) > SAME_SIZE * longestSide(entry);
    const changesCells = !isSameRange(entry, this.rangeOf(rect));
    entry.minX = rect.minX;
    entry.minY = rect.minY;
    entry.maxX = rect.maxX;
    entry.maxY = rect.maxY;
    if (changesCells) {
      this.unlink(entry);
      this.link(entry);
    }
    if (changesCells || isResized) this.countEdit();
  }

  /** Returns whether there was such an item. */
  remove(key: Key): boolean {
    const entry = this.entries.get(key);
    if (!entry) return false;
    this.entries.delete(key);
    this.unlink(entry);
    this.countEdit();
    return true;
  }

  /** The items that meet `region`, each once, in no particular order. It may be infinite. */
  query(region: Rect): Key[] {
    checkRect(region);
    const found: Key[] = [];
    const range = this.rangeOf(region);
    this.cells.within(range, ({ x, y, members }) => {
      for (const entry of members) {
        // Of the cells that an item shares with the region, only the first reports it.
        if (x !== Math.max(entry.left, range.left)) continue;
        if (y !== Math.max(entry.bottom, range.bottom)) continue;
        if (rectsMeet(entry, region)) found.push(entry.key);
      }
    });
    for (const entry of this.large) {
      if (rectsMeet(entry, region)) found.push(entry.key);
    }
    return found;
  }

  private cellAt(coordinate: number): number {
    return Math.min(Math.max(Math.floor(coordinate / this.side), -LAST_CELL), LAST_CELL);
  }

  private rangeOf({ minX, minY, maxX, maxY }: Rect): CellRange {
    return {
      left: this.cellAt(minX),
      bottom: this.cellAt(minY),
      right: this.cellAt(maxX),
      top: this.cellAt(maxY),
    };
  }

  private link(entry: Entry<Key>): void {
    Object.assign(entry, this.rangeOf(entry));
    if (cellCount(entry) > MAX_CELLS) this.large.add(entry);
    else eachCell(entry, (x, y) => this.cells.add(x, y, entry));
  }

  private unlink(entry: Entry<Key>): void {
    if (!this.large.delete(entry)) eachCell(entry, (x, y) => this.cells.delete(x, y, entry));
  }

  private countEdit(): void {
    if (++this.edits < CHECK_SHARE * this.size || this.size === 0) return;
    this.edits = 0;
    const entries = [...this.entries.values()];
    const side = cellSizeFor(entries, this.side);
    if (side === this.side) return;
    this.side = side;
    this.cells = new SparseCells();
    this.large.clear();
    for (const entry of entries) this.link(entry);
  }
}

function eachCell(range: CellRange, visit: (x: number, y: number) => void): void {
  for (let y = range.bottom; y <= range.top; y++) {
    for (let x = range.left; x <= range.right; x++) visit(x, y);
  }
}

function isSameRange(a: CellRange, b: CellRange): boolean {
  return a.left === b.left && a.bottom === b.bottom && a.right === b.right && a.top === b.top;
}

function checkRect({ minX, minY, maxX, maxY }: Rect): void {
  if (minX <= maxX && minY <= maxY) return;
  throw new RangeError(`(${minX}, ${minY}) to (${maxX}, ${maxY}) is not a box`);
}
