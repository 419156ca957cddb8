// Selects triangles with an outline that is drawn on the screen.

import { AabbTree, box, segments } from 'boxwood-bvh';
import { Box2, Vector4 } from 'three';

/**
 * Returns the `ids` of the triangles whose centres are within the lasso, including hidden ones, and
 * how many triangles were `tested` one by one. `lasso` holds x and y for each of its points, from
 * -1 to 1. `toClip` is a Matrix4 from the tree's coordinates to clip space.
 */
export function selectInLasso(tree, lasso, toClip) {
  // The outline gets a tree too, in 2D, so a long one costs little more than a short one.
  const count = lasso.length / 2;
  const indices = Array.from({ length: count }, (_, at) => [at, (at + 1) % count]).flat();
  const outline = AabbTree.build(segments({ positions: lasso, indices, dimensions: 2 }));

  const point = new Vector4();
  /** Leaves the result in `point`. Returns false if that is behind the camera. */
  function project(x, y, z) {
    const { w } = point.set(x, y, z, 1).applyMatrix4(toClip);
    point.divideScalar(w);
    return w > 0;
  }

  const rectangle = new Box2();
  const corners = new Float64Array(9);
  const mean = (axis) => (corners[axis] + corners[3 + axis] + corners[6 + axis]) / 3;
  const ids = [];
  let tested = 0;

  tree.traverse({
    enter({ min, max }) {
      rectangle.makeEmpty();
      let inFront = 0;
      for (let corner = 0; corner < 8; corner++) {
        const [x, y, z] = [1, 2, 4].map((bit, axis) => (corner & bit ? max : min)[axis]);
        if (project(x, y, z)) inFront++;
        rectangle.expandByPoint(point);
      }
      // A box that reaches behind the camera has no bounds on the screen.
      if (inFront < 8) return inFront > 0;
      if (outline.intersects(box(rectangle.min.toArray(), rectangle.max.toArray()))) return true;
      // The outline misses the rectangle, so any one of its points speaks for all.
      return outline.contains([point.x, point.y]) ? 'inside' : false;
    },
    visit(id, isInside) {
      if (!isInside) {
        tested++;
        tree.corners(id, corners);
        if (!project(mean(0), mean(1), mean(2)) || !outline.contains([point.x, point.y])) return;
      }
      ids.push(id);
    },
  });
  outline.dispose();
  return { ids, tested };
}
