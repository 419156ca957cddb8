import type { Vec3 } from 'boxwood-bvh';
import type { Clearance } from 'boxwood-bvh/analysis';
import { Vector3, type Object3D } from 'three';
import type { Viewer } from '../../viewer.js';
import { nodeName } from '../../workspace/node-name.js';
import type { Workspace } from '../../workspace/workspace.js';
import { angleFigure, distanceFigure, radiusFigure, type Figure } from './figures.js';

/** What to ask for before each click. */
export const PROMPTS = {
  Distance: ['Click the first point.', 'Click the second point.'],
  Angle: ['Click a point on one leg.', 'Click the corner.', 'Click a point on the other leg.'],
  Radius: ['Click three points of the arc.', 'Click the second point.', 'Click the third point.'],
  Clearance: ['Click a part.', 'Click another part.'],
};

export type Kind = keyof typeof PROMPTS;

/** A point that moves with the part that it is on. */
export class Anchor {
  /** A glTF node with several materials is several meshes, and one part. */
  readonly part: Object3D;
  /** Which copy, of a part that is drawn with instancing. */
  readonly instanceId: number | undefined;
  private readonly firstOffset: Vector3;

  constructor(
    private readonly workspace: Workspace,
    private readonly firstPoint: Vec3,
    instance: number,
  ) {
    const { object, instanceId } = workspace.index.parts[instance];
    this.part = partOf(object);
    this.instanceId = instanceId;
    this.firstOffset = workspace.totalOffsetOf(this.part);
  }

  /** How far the part has been moved since. */
  get shift(): Vector3 {
    return this.workspace.totalOffsetOf(this.part).sub(this.firstOffset);
  }

  get point(): Vec3 {
    return this.shift.add(new Vector3(...this.firstPoint)).toArray();
  }
}

export const partOf = (object: Object3D): Object3D =>
  object.userData.isPieceOfNode ? object.parent! : object;

export interface Measurement {
  kind: Kind;
  anchors: Anchor[];
  /** For a clearance, once it is known, and where the parts were then. */
  gap?: { result: Clearance; layout: string };
}

export const layoutOf = ({ anchors }: Measurement): string =>
  anchors.flatMap(({ shift }) => shift.toArray()).join();

/** Null if the points give no figure, or while a clearance is being found. */
export function figureOf(viewer: Viewer, measurement: Measurement): Figure | null {
  const { kind, anchors, gap } = measurement;
  if (kind === 'Clearance') {
    return gap?.layout === layoutOf(measurement) ? gapFigure(viewer, anchors, gap.result) : null;
  }
  const draw = { Distance: distanceFigure, Angle: angleFigure, Radius: radiusFigure }[kind];
  return draw(
    anchors.map(({ point }) => point),
    viewer.units,
  );
}

function gapFigure(
  { workspace, units }: Viewer,
  anchors: Anchor[],
  { points, distance, ...result }: Clearance,
): Figure {
  // Parts that were modelled to touch are left this far apart by rounding to float32.
  const relation = distance < 10 ** -(units.decimals + 2) ? 'contact' : result.relation;
  const [first, second] = anchors.map(({ part }) => nodeName(workspace, part));
  const detail = {
    apart: `${first} and ${second} are apart`,
    contact: `${first} and ${second} touch or cross`,
    'first-inside': `${first} is inside ${second}`,
    'second-inside': `${second} is inside ${first}`,
  }[relation];
  const line = distanceFigure(points, units);
  const value = { apart: `Gap ${line.value}`, contact: 'In contact' }[relation as string];
  return { ...line, detail, value: value ?? `Inside, by ${line.value}` };
}
