import { emptyBox, type Box } from '../../geometry/box.js';
import { blankCorners, boxOfCorners, type Corners } from '../../geometry/corners.js';
import { transformBox, transformPoint } from '../../geometry/matrix.js';
import { regionOfCorners } from '../../geometry/region.js';
import { RegionTest } from '../../geometry/region-test.js';
import { CHILDREN, LINK, NO_CHILD } from '../../kernel/node-format.js';
import { firstSlot, leafSize, leafStart, readChildBox, rootBox } from '../data/tree-data.js';
import type { TreeSource } from '../sources/single-source.js';

/** A tree, and the matrix that takes it into the space where two trees are compared. */
export interface Side {
  source: TreeSource;
  matrix: Float64Array | null;
}

/**
 * A node, a leaf or a single primitive, with its box in the common space. A walk over two trees
 * comes back to each of them many times, so what lies below is worked out once, on demand.
 */
export class Branch {
  /** By this the larger of two branches is opened first; a primitive cannot be opened. */
  readonly size: number = NaN;
  private below: Branch[] | null = null;
  private region: RegionTest | null = null;

  private constructor(
    private readonly side: Side,
    readonly box: Box,
    /** For a primitive, its id. */
    readonly link: number,
    /** Only for a primitive. */
    readonly corners: Corners | null,
  ) {
    const { min, max } = box;
    this.size = corners ? -1 : max[0] - min[0] + (max[1] - min[1]) + (max[2] - min[2]);
  }

  static root(side: Side): Branch {
    return Branch.around(side, rootBox(side.source.data), 0);
  }

  private static around(side: Side, local: Box, link: number): Branch {
    return new Branch(
      side,
      side.matrix ? transformBox(side.matrix, local, emptyBox()) : local,
      link,
      null,
    );
  }

  get children(): Branch[] {
    return (this.below ??= leafSize(this.link) > 0 ? this.primitives() : this.subtrees());
  }

  /** Tests other primitives against this one. */
  get test(): RegionTest {
    return (this.region ??= new RegionTest(
      regionOfCorners(this.corners!, this.side.source.dimensions),
    ));
  }

  /** Frees what lies below, once the walk will not come back. */
  close(): void {
    this.below = null;
  }

  private subtrees(): Branch[] {
    const { data } = this.side.source;
    const subtrees: Branch[] = [];
    for (let slot = firstSlot(this.link), end = slot + CHILDREN; slot < end; slot++) {
      const link = data.links[slot + LINK];
      if (link === NO_CHILD) continue;
      subtrees.push(Branch.around(this.side, readChildBox(data, slot, emptyBox()), link));
    }
    return subtrees;
  }

  private primitives(): Branch[] {
    const { source, matrix } = this.side;
    const { order } = source.data;
    const primitives: Branch[] = [];
    for (
      let place = leafStart(this.link), end = place + leafSize(this.link);
      place < end;
      place++
    ) {
      const corners = source.readCorners(order[place], blankCorners());
      if (matrix) for (const corner of corners) transformPoint(matrix, corner, corner);
      primitives.push(
        new Branch(this.side, boxOfCorners(corners, emptyBox()), order[place], corners),
      );
    }
    return primitives;
  }
}
