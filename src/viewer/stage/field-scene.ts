import {
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  DoubleSide,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  Points,
  PointsMaterial,
  Scene,
  SRGBColorSpace,
  Color,
} from 'three';
import { sampleScale, type ColourScale } from '../widgets/colour-scale.js';

/** Points or triangles with a value on each. */
export interface PaintedShape {
  /** Three numbers for each vertex. */
  positions: Float64Array;
  /** Three vertices for each triangle. Without any, the vertices are drawn as points. */
  faces: Uint32Array;
  values: Float64Array;
  valuesAre: 'per vertex' | 'per face';
}

const UNMEASURED = '#8b9296';

const RAMP_TEXELS = 1024;
/** The ramp's second row is for what has no value. */
const [MEASURED_ROW, UNMEASURED_ROW] = [0.25, 0.75];

/**
 * A colour map that stands in for the models. Values go to the GPU once, as texture coordinates,
 * so a new scale changes only a small texture.
 */
export class FieldScene extends Scene {
  private readonly ramp = new DataTexture(new Uint8Array(8 * RAMP_TEXELS), RAMP_TEXELS, 2);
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
  /** From the camera's side, so that whatever is looked at shows nearly the legend's colour. */
  readonly light = new HemisphereLight('white', '#303030', 2.6);

  constructor() {
    super();
    this.ramp.colorSpace = SRGBColorSpace;
  }

  setShape(shape: PaintedShape): void {
    const drawn = shape.faces.length > 0 ? this.surface : this.cloud;
    drawn.geometry.dispose();
    drawn.geometry = geometryOf(shape);
    drawn.position.fromArray(shape.positions);
    this.clear().add(drawn, this.light);
  }

  setScale(scale: ColourScale): void {
    const texels = new DataView(this.ramp.image.data!.buffer);
    const unmeasured = Array<Color>(RAMP_TEXELS).fill(new Color(UNMEASURED));
    [...sampleScale(scale, RAMP_TEXELS), ...unmeasured].forEach((colour, at) => {
      texels.setUint32(4 * at, (colour.getHex() << 8) | 0xff);
    });
    this.ramp.repeat.x = 1 / (scale.max - scale.min);
    this.ramp.offset.x = -scale.min * this.ramp.repeat.x;
    this.ramp.needsUpdate = true;
  }

  override dispose(): void {
    super.dispose();
    this.ramp.dispose();
    for (const { geometry, material } of [this.surface, this.cloud]) {
      geometry.dispose();
      material.dispose();
    }
  }
}

/** Relative to the first vertex, so that it fits float32 far from zero too. */
function geometryOf({ positions, faces, values, valuesAre }: PaintedShape): BufferGeometry {
  const isPerFace = valuesAre === 'per face';
  const count = isPerFace ? faces.length : values.length;
  const offsets = new Float32Array(3 * count);
  const uvs = new Float32Array(2 * count);
  for (let at = 0; at < count; at++) {
    const vertex = isPerFace ? faces[at] : at;
    for (let axis = 0; axis < 3; axis++) {
      offsets[3 * at + axis] = positions[3 * vertex + axis] - positions[axis];
    }
    const value = values[isPerFace ? Math.floor(at / 3) : at];
    uvs[2 * at] = Number.isFinite(value) ? value : 0;
    uvs[2 * at + 1] = Number.isFinite(value) ? MEASURED_ROW : UNMEASURED_ROW;
  }
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(offsets, 3))
    .setAttribute('uv', new BufferAttribute(uvs, 2))
    .setIndex(isPerFace || faces.length === 0 ? null : new BufferAttribute(faces, 1));
}
