import { BufferGeometry, Line, LineLoop, Raycaster, Vector3, type Intersection } from 'three';

/** The ways in which releases of three.js differ when they pick lines and points. */
export interface LineConventions {
  /** The threshold is divided by the mean of the object's own `scale`, not by its largest world scale. */
  usesMeanScale: boolean;
  /** The closing segment of a `LineLoop` is not picked. */
  leavesLoopOpen: boolean;
  /** A hit's `index` is the segment's first vertex, not the place of that vertex in the index. */
  reportsVertex: boolean;
}

const stockRaycast = /* @__PURE__ */ Reflect.get(Line.prototype, 'raycast');
let conventions: LineConventions | undefined;

/** Found by casting two rays at a small loop, so that no table of releases is needed. */
export const lineConventions = (): LineConventions => (conventions ??= probe());

function probe(): LineConventions {
  const corners = [new Vector3(0, 0, 0), new Vector3(4, 0, 0), new Vector3(0, 4, 0)];
  const loop = new LineLoop(new BufferGeometry().setFromPoints(corners).setIndex([1, 2, 0]));
  loop.scale.z = 4;
  loop.updateMatrixWorld();
  const hitsAt = (x: number, y: number): Intersection[] => {
    const hits: Intersection[] = [];
    stockRaycast.call(loop, new Raycaster(new Vector3(x, y, 1), new Vector3(0, 0, -1)), hits);
    return hits;
  };
  // The second and the closing segment meet at the origin.
  const atOrigin = hitsAt(0, 0);
  return {
    // The default threshold of 1 becomes 1/2 by the mean scale, and 1/4 by the largest.
    usesMeanScale: hitsAt(-0.4, 2).length > 0,
    leavesLoopOpen: atOrigin.length === 1,
    reportsVertex: atOrigin[0]?.index === 2,
  };
}
