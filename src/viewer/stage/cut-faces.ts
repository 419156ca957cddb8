import type { Vec3 } from 'boxwood-bvh';
import type { Cap, Section, SectionLoop } from 'boxwood-bvh/analysis';
import { BufferAttribute, Color, DoubleSide, Mesh, MeshBasicMaterial, Scene } from 'three';
import { Dot, MARKED, setPoints, sidesOfPath, sidesOfPolygon, Stroke } from './marks.js';

/** Parts take these in turn, so that neighbours can be told apart. */
const FILLS = ['#e0875f', '#e6bd63', '#7fb8a4', '#7ea3d4', '#c790bd', '#b5bd72'].map(
  (fill) => new Color(fill),
);
const PLAIN_FILL = '#565e63';
const OUTLINE = '#2a1d16';

/** Pulled forward, in front of faces that lie in the plane. */
const IN_THE_PLANE = {
  side: DoubleSide,
  transparent: true,
  forceSinglePass: true,
  toneMapped: false,
  polygonOffset: true,
  polygonOffsetFactor: -1,
  polygonOffsetUnits: -4,
};

/** The two ends of each straight piece of a loop. */
function piecesOf({ points, closed }: SectionLoop): Vec3[] {
  return closed ? sidesOfPolygon(points) : sidesOfPath(points);
}

/**
 * The filled and outlined faces of a cut. Fills and lines share a plane and would z-fight, so they
 * are painted in order, and their depth is written last.
 */
export class CutFaces extends Scene {
  private readonly fill = new Mesh(
    undefined,
    new MeshBasicMaterial({ ...IN_THE_PLANE, vertexColors: true, depthWrite: false }),
  );
  private readonly depth = new Mesh(
    undefined,
    new MeshBasicMaterial({ ...IN_THE_PLANE, colorWrite: false }),
  );
  private readonly outlines = new Stroke(OUTLINE, 1.25);
  private readonly chains = new Stroke(MARKED, 2.5);
  /** A bridged gap is seldom a pixel wide, so its ends have dots. */
  private readonly gapEnds = new Dot(MARKED, 7);

  constructor() {
    super();
    for (const { material } of [this.outlines, this.chains, this.gapEnds]) {
      Object.assign(material, { depthTest: true, polygonOffset: true, polygonOffsetUnits: -64 });
    }
    this.depth.renderOrder = this.outlines.renderOrder + 1;
    this.add(this.fill.add(this.depth), this.outlines, this.chains, this.gapEnds);
  }

  /** Beside a colour map the fills are grey, or they would be read as values. */
  setPlain(isPlain: boolean): void {
    const { material } = this.fill;
    if (material.vertexColors !== isPlain) return;
    Object.assign(material, { vertexColors: !isPlain, needsUpdate: true });
    material.color.set(isPlain ? PLAIN_FILL : 'white');
  }

  show(section: Section, caps: Cap[]): void {
    const corners: Vec3[] = [];
    const colours: number[] = [];
    for (const { outline, points, indices } of caps) {
      const { r, g, b } = FILLS[Math.max(outline.instance, 0) % FILLS.length];
      for (const index of indices) {
        corners.push(points[index]);
        colours.push(r, g, b);
      }
    }
    setPoints(this.fill, corners);
    this.fill.geometry.setAttribute('color', new BufferAttribute(new Float32Array(colours), 3));
    this.depth.geometry = this.fill.geometry;
    this.outlines.show(section.loops.filter(({ closed }) => closed).flatMap(piecesOf));
    const gapEnds = section.loops.flatMap(({ gaps }) => gaps.flat());
    this.chains.show([
      ...section.loops.filter(({ closed }) => !closed).flatMap(piecesOf),
      ...gapEnds,
    ]);
    this.gapEnds.show(gapEnds);
  }
}
