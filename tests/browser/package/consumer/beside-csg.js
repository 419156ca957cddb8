// Subtracts one box from another with three-bvh-csg, on our trees, and prints the volume that is left.

import { computeBoundsTree } from 'boxwood-bvh/three';
import { BoxGeometry } from 'three';
import { Brush, Evaluator, SUBTRACTION } from 'three-bvh-csg/src/index.js';

const brushes = [0, 1].map((shift) => {
  const brush = new Brush(new BoxGeometry(2, 2, 2).translate(shift, shift, shift));
  brush.prepareGeometry();
  computeBoundsTree.call(brush.geometry);
  return brush;
});
const { geometry } = new Evaluator().evaluate(...brushes, SUBTRACTION);

let volume = 0;
computeBoundsTree.call(geometry).shapecast({
  intersectsBounds: () => true,
  intersectsTriangle({ a, b, c }) {
    volume += a.dot(b.clone().cross(c)) / 6;
  },
});
console.log(volume);
