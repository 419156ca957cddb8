import { Group } from 'three';
import type { Piece } from '../../../report/findings.js';
import { Dot, Patch, Stroke, sidesOfPolygon } from '../../stage/marks.js';

const DEPTH_TESTED = {
  depthTest: true,
  polygonOffset: true,
  polygonOffsetFactor: -2,
  polygonOffsetUnits: -256,
};

/** More dots than this would bury the model. */
const MAX_DOTS = 150;

/** Highlights the places of one finding. Each has a dot, since a fault can be under a pixel wide. */
export class FindingMark extends Group {
  constructor(colour: string, places: Piece[][]) {
    super();
    const pieces = places.flat();
    const triangles = pieces.filter(({ length }) => length === 3);
    const isSparse = places.length <= MAX_DOTS;
    const fill = new Patch(colour, isSparse ? 0.3 : 0.1);
    const lines = new Stroke(colour, isSparse && triangles.length === 0 ? 2.5 : 1);
    const dots = new Dot(colour, 8);
    fill.show(triangles.flat());
    lines.show(pieces.flatMap(sidesOfPolygon));
    dots.show(isSparse ? places.map(([[corner]]) => corner) : []);
    // With many places, marks that show through the surface would obscure the visible ones.
    if (!isSparse) for (const { material } of [fill, lines]) Object.assign(material, DEPTH_TESTED);
    this.add(fill, lines, dots);
  }
}
