import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DataTexture,
  DoubleSide,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  Points,
  PointsMaterial,
  SRGBColorSpace,
  Scene,
} from 'three';
import { sampleScale, type ColourScale } from '../../report/colour-scale.js';
import { UNMEASURED } from '../../report/field-scales.js';
import liftPoint from './lift-point.glsl?raw';

/** Points or triangles with a value on each. */
export interface PaintedShape {
  /** Three numbers for each vertex. */
  positions: Float64Array;
  /** Three vertices for each triangle. Without any, the vertices are drawn as points. */
  faces: Uint32Array;
  values: Float64Array;
  valuesAre: 'per vertex' | 'per face';
}

/** Darker than any colour of a scale. */
const BACKDROP = '#565d61';
const RAMP_TEXELS = 1024;
/** The middles of the ramp's rows: for values under an alarm's limit, for the rest, and for none. */
const ROWS = { alarm: 1 / 6, measured: 3 / 6, unmeasured: 5 / 6 };

/**
 * A colour map that stands in for the models. Values go to the GPU as texture coordinates, so a new
 * scale changes only a small texture. Only a new alarm limit sends them again.
 */
export class FieldScene extends Scene {
  private readonly ramp = new DataTexture(new Uint8Array(12 * RAMP_TEXELS), RAMP_TEXELS, 3);
  private readonly surface = new Mesh(
    undefined,
    new MeshLambertMaterial({
      map: this.ramp,
      flatShading: true,
      side: DoubleSide,
      toneMapped: false,
    }),
  );
  private readonly cloud = new Points(
    undefined,
    new PointsMaterial({ map: this.ramp, size: 3, sizeAttenuation: false, toneMapped: false }),
  );
  /** For a surface behind a cloud. The offset keeps it from cutting into the points' squares. */
  readonly backdropMaterial = new MeshLambertMaterial({
    color: BACKDROP,
    flatShading: true,
    toneMapped: false,
    polygonOffset: true,
    polygonOffsetFactor: 3,
    polygonOffsetUnits: 4,
  });
  /** Shines from the camera, so that surfaces facing the user show nearly the legend's colours. */
  readonly light = new HemisphereLight('white', '#303030', 2.6);
  /** The shape on show, its texture coordinates, and the alarm limit that their rows are for. */
  private painted: { shape: PaintedShape; uvs: BufferAttribute; limit?: number } | null = null;

  constructor() {
    super();
    this.ramp.colorSpace = SRGBColorSpace;
    this.cloud.material.onBeforeCompile = (shader) => {
      const projection = '#include <project_vertex>';
      shader.vertexShader = shader.vertexShader.replace(projection, `${projection}\n${liftPoint}`);
    };
  }

  /** Follow it with `setScale`. */
  setShape(shape: PaintedShape): void {
    const drawn = shape.faces.length > 0 ? this.surface : this.cloud;
    drawn.geometry.dispose();
    drawn.geometry = geometryOf(shape);
    drawn.position.fromArray(shape.positions);
    this.painted = { shape, uvs: drawn.geometry.getAttribute('uv') as BufferAttribute };
    this.clear().add(drawn, this.light);
  }

  setScale(scale: ColourScale): void {
    const texels = new DataView(this.ramp.image.data!.buffer);
    const { alarm, ramp } = scale;
    const rowOf = (colour: string): Color[] => Array<Color>(RAMP_TEXELS).fill(new Color(colour));
    const withoutAlarm = { ...scale, alarm: alarm && { ...alarm, colour: ramp[0] } };
    const measured = sampleScale(withoutAlarm, RAMP_TEXELS);
    [...rowOf(alarm?.colour ?? ramp[0]), ...measured, ...rowOf(UNMEASURED)].forEach(
      (colour, at) => {
        texels.setUint32(4 * at, (colour.getHex() << 8) | 0xff);
      },
    );
    this.ramp.repeat.x = 1 / (scale.max - scale.min);
    this.ramp.offset.x = -scale.min * this.ramp.repeat.x;
    this.ramp.needsUpdate = true;
    this.assignRows(alarm?.limit ?? -Infinity);
  }

  override dispose(): void {
    super.dispose();
    this.ramp.dispose();
    this.backdropMaterial.dispose();
    for (const { geometry, material } of [this.surface, this.cloud]) {
      geometry.dispose();
      material.dispose();
    }
  }

  /** A texel is far wider than the resolution, so a step within one row would misjudge a value. */
  private assignRows(limit: number): void {
    const { painted } = this;
    if (!painted || painted.limit === limit) return;
    const { shape, uvs } = painted;
    for (let at = 0; at < uvs.count; at++) {
      const value = valueAt(shape, at);
      const row = value < limit ? ROWS.alarm : ROWS.measured;
      uvs.setY(at, Number.isFinite(value) ? row : ROWS.unmeasured);
    }
    uvs.needsUpdate = true;
    painted.limit = limit;
  }
}

/** The value at a vertex of the shape's geometry. */
function valueAt({ values, valuesAre }: PaintedShape, vertex: number): number {
  return values[valuesAre === 'per face' ? Math.floor(vertex / 3) : vertex];
}

/** Relative to the first vertex, so that it fits float32 far from zero too. */
function geometryOf(shape: PaintedShape): BufferGeometry {
  const { positions, faces, values, valuesAre } = shape;
  const isPerFace = valuesAre === 'per face';
  const count = isPerFace ? faces.length : values.length;
  const offsets = new Float32Array(3 * count);
  const uvs = new Float32Array(2 * count);
  for (let at = 0; at < count; at++) {
    const vertex = isPerFace ? faces[at] : at;
    for (let axis = 0; axis < 3; axis++) {
      offsets[3 * at + axis] = positions[3 * vertex + axis] - positions[axis];
    }
    const value = valueAt(shape, at);
    uvs[2 * at] = Number.isFinite(value) ? value : 0;
  }
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(offsets, 3))
    .setAttribute('uv', new BufferAttribute(uvs, 2))
    .setIndex(isPerFace || faces.length === 0 ? null : new BufferAttribute(faces, 1));
}
