/** Whole cells, both ends included. */
export interface CellRange {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

export interface Cell<Member> {
  x: number;
  y: number;
  members: Member[];
}

/** Up to this many cells are visited one by one. */
const FEW = 256;
/** The side of a block, in cells. */
const BLOCK = 8;

const blockOf = (cell: number): number => Math.floor(cell / BLOCK);

export const cellCount = ({ left, bottom, right, top }: CellRange): number =>
  (right - left + 1) * (top - bottom + 1);

/**
 * An endless grid that stores only the cells with members. A large range is searched through a
 * coarser grid of the same kind, whose members are these cells, so large empty areas are skipped
 * quickly.
 */
export class SparseCells<Member> {
  private readonly rows = new Map<number, Map<number, Cell<Member>>>();
  private count = 0;
  /** Made by the first search that needs it. */
  private blocks: SparseCells<Cell<Member>> | undefined;

  add(x: number, y: number, member: Member): void {
    let row = this.rows.get(y);
    if (!row) this.rows.set(y, (row = new Map<number, Cell<Member>>()));
    const known = row.get(x);
    known?.members.push(member);
    if (known) return;
    const cell = { x, y, members: [member] };
    row.set(x, cell);
    this.count++;
    this.blocks?.add(blockOf(x), blockOf(y), cell);
  }

  delete(x: number, y: number, member: Member): void {
    const row = this.rows.get(y)!;
    const cell = row.get(x)!;
    const { members } = cell;
    members[members.indexOf(member)] = members[members.length - 1];
    members.pop();
    if (members.length > 0) return;
    row.delete(x);
    if (row.size === 0) this.rows.delete(y);
    this.count--;
    this.blocks?.delete(blockOf(x), blockOf(y), cell);
  }

  /** Visits the cells in a finite range that have members. */
  within(range: CellRange, visit: (cell: Cell<Member>) => void): void {
    if (cellCount(range) <= FEW) return this.probe(range, visit);
    const { left, bottom, right, top } = range;
    const visitIfWithin = (cell: Cell<Member>): void => {
      if (cell.x >= left && cell.x <= right && cell.y >= bottom && cell.y <= top) visit(cell);
    };
    if (this.count <= FEW) return this.each(visitIfWithin);
    const coarse = {
      left: blockOf(left),
      bottom: blockOf(bottom),
      right: blockOf(right),
      top: blockOf(top),
    };
    this.blocks ??= this.groupInBlocks();
    this.blocks.within(coarse, (block) => block.members.forEach(visitIfWithin));
  }

  private probe(
    { left, bottom, right, top }: CellRange,
    visit: (cell: Cell<Member>) => void,
  ): void {
    for (let y = bottom; y <= top; y++) {
      const row = this.rows.get(y);
      for (let x = left; row && x <= right; x++) {
        const cell = row.get(x);
        if (cell) visit(cell);
      }
    }
  }

  private each(visit: (cell: Cell<Member>) => void): void {
    for (const row of this.rows.values()) row.forEach(visit);
  }

  private groupInBlocks(): SparseCells<Cell<Member>> {
    const blocks = new SparseCells<Cell<Member>>();
    this.each((cell) => blocks.add(blockOf(cell.x), blockOf(cell.y), cell));
    return blocks;
  }
}
