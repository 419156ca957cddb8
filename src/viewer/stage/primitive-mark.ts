import type { Vec3 } from 'boxwood-bvh';
import { Group } from 'three';
import { Dot, Patch, sidesOfPolygon, Stroke } from './marks.js';

/** Highlights one triangle, segment or point. */
export class PrimitiveMark extends Group {
  private readonly face: Patch;
  private readonly outline: Stroke;
  private readonly dot: Dot;

  constructor(colour: string) {
    super();
    this.face = new Patch(colour);
    // The fill is depth-tested, or it would seem to lie in front of whatever hides it.
    Object.assign(this.face.material, { depthTest: true, polygonOffset: true });
    Object.assign(this.face.material, { polygonOffsetFactor: -2, polygonOffsetUnits: -4 });
    this.outline = new Stroke(colour);
    this.dot = new Dot(colour);
    this.add(this.face, this.outline, this.dot);
  }

  /** Without corners it shows nothing. */
  show(corners: Vec3[] = []): void {
    this.face.show(corners.length === 3 ? corners : []);
    this.outline.show(sidesOfPolygon(corners));
    this.dot.show(corners.length === 1 ? corners : []);
  }
}
