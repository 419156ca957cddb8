import {
  DataTexture,
  DataUtils,
  EquirectangularReflectionMapping,
  HalfFloatType,
  LinearFilter,
  MathUtils,
  RGBAFormat,
  Vector3,
} from 'three';

const WIDTH = 512;
const HEIGHT = WIDTH / 2;

/** Round soft lamps, high enough to stay out of most views. Radii are in radians. */
const LAMPS = [
  { toward: [-0.6, 0.85, 0.5], radius: 0.26, radiance: [11.5, 10.9, 10] }, // A warm key.
  { toward: [0.85, 0.5, 0.45], radius: 0.36, radiance: [1.7, 1.9, 2.3] }, // A cool fill.
  { toward: [0.3, 0.85, -0.7], radius: 0.24, radiance: [4, 4, 4] }, // A rim.
];
const FLOOR = 0.16;
const CEILING = 0.4;

/**
 * A photographer's studio as an equirectangular texture, with y up. The path tracer falls back on
 * it. As `scene.environment` it gives the raster view the same light.
 */
export function studioEnvironment(): DataTexture {
  const lamps = LAMPS.map(({ toward, radius, radiance }) => ({
    axis: new Vector3(...toward).normalize(),
    edges: [Math.cos(1.2 * radius), Math.cos(0.8 * radius)],
    radiance: new Vector3(...radiance),
  }));
  const halves = new Uint16Array(WIDTH * HEIGHT * 4).fill(DataUtils.toHalfFloat(1));
  const [direction, radiance] = [new Vector3(), new Vector3()];
  for (let texel = 0; texel < WIDTH * HEIGHT; texel++) {
    const u = ((texel % WIDTH) + 0.5) / WIDTH;
    const v = (Math.floor(texel / WIDTH) + 0.5) / HEIGHT;
    direction.setFromSphericalCoords(1, (1 - v) * Math.PI, (1.5 - 2 * u) * Math.PI);
    radiance.setScalar(
      MathUtils.lerp(FLOOR, CEILING, MathUtils.smoothstep(direction.y, -0.1, 0.7)),
    );
    for (const { axis, edges, radiance: lamp } of lamps) {
      radiance.addScaledVector(lamp, MathUtils.smoothstep(direction.dot(axis), edges[0], edges[1]));
    }
    for (let channel = 0; channel < 3; channel++) {
      halves[texel * 4 + channel] = DataUtils.toHalfFloat(radiance.getComponent(channel));
    }
  }
  const texture = new DataTexture(halves, WIDTH, HEIGHT, RGBAFormat, HalfFloatType);
  texture.mapping = EquirectangularReflectionMapping;
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
