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

const WIDTH = 256;
const HEIGHT = WIDTH / 2;

/** Round soft lamps: a warm key, a cool fill and a rim. Radii are in radians. */
const LAMPS = [
  { direction: new Vector3(-0.5, 0.8, 0.6), radius: 0.42, radiance: [4.2, 4, 3.7] },
  { direction: new Vector3(0.9, 0.25, 0.3), radius: 0.35, radiance: [1.3, 1.45, 1.7] },
  { direction: new Vector3(0.2, 0.5, -0.9), radius: 0.3, radiance: [3, 3, 3] },
];

/** The surroundings that light the raster view, with y up. */
export function studioLight(): DataTexture {
  const texels = new Uint16Array(WIDTH * HEIGHT * 4);
  const direction = new Vector3();
  for (let texel = 0; texel < WIDTH * HEIGHT; texel++) {
    const u = ((texel % WIDTH) + 0.5) / WIDTH;
    const v = (Math.floor(texel / WIDTH) + 0.5) / HEIGHT;
    direction.setFromSphericalCoords(1, (1 - v) * Math.PI, (1.5 - 2 * u) * Math.PI);
    const rgba = [...radianceFrom(direction), 1];
    texels.set(
      rgba.map((value) => DataUtils.toHalfFloat(value)),
      texel * 4,
    );
  }
  const texture = new DataTexture(texels, WIDTH, HEIGHT, RGBAFormat, HalfFloatType);
  texture.mapping = EquirectangularReflectionMapping;
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

function radianceFrom(direction: Vector3): number[] {
  const walls = MathUtils.lerp(0.16, 0.42, MathUtils.smoothstep(direction.y, -0.15, 0.3));
  const total = [walls, walls, walls];
  for (const { radius, radiance, direction: centre } of LAMPS) {
    const share = 1 - MathUtils.smoothstep(direction.angleTo(centre), 0.8 * radius, 1.2 * radius);
    radiance.forEach((value, channel) => (total[channel] += share * value));
  }
  return total;
}
