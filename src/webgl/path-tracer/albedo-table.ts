import { DataArrayTexture, DataUtils, HalfFloatType, LinearFilter, type IUniform } from 'three';

const SIDE = 32;
/** The smallest GGX alpha whose density float32 can still evaluate. */
const MIN_ALPHA = 0.002;
/** Facets are sampled on a Fibonacci lattice of this many points. */
const FACETS = 233;
const FACET_TURN = 144 / FACETS;
/** A view exactly along the surface sees no facet. */
const MIN_COSINE = 0.002;

export const ALBEDO_DEFINES = { ALBEDO_SIDE: SIDE, MIN_ALPHA };

/** The cosine of the refracted ray, or 0 under total internal reflection. */
function refractedCosine(cosine: number, eta: number): number {
  return Math.sqrt(Math.max(1 - (1 - cosine * cosine) / (eta * eta), 0));
}

function fresnel(cosine: number, eta: number): number {
  const refracted = refractedCosine(cosine, eta);
  const across = (cosine - eta * refracted) / (cosine + eta * refracted);
  const along = (eta * cosine - refracted) / (eta * cosine + refracted);
  return (across * across + along * along) / 2;
}

/**
 * The four albedos of shaders/path-tracer/microfacets.glsl for one view, by the sampling that it
 * describes. The normal is z, and the view lies in the xz plane.
 */
function integrate(viewZ: number, alpha: number, ior: number, azimuths: number[][]): number[] {
  const viewX = Math.sqrt(1 - viewZ * viewZ);
  const root = (z: number): number => Math.sqrt(alpha * alpha + (1 - alpha * alpha) * z * z);
  const viewRoot = root(viewZ);
  /** G2 / G1: the share of the rays that leave at this cosine which no other facet stops. */
  const escaping = (z: number): number =>
    z > 0 ? (z * (viewZ + viewRoot)) / (z * viewRoot + viewZ * root(z)) : 0;
  const glass = (cosine: number, facetZ: number, mirrored: number, eta: number): number => {
    const reflectance = fresnel(cosine, eta);
    const depth = viewZ / eta - (cosine / eta - refractedCosine(cosine, eta)) * facetZ;
    return reflectance * mirrored + (1 - reflectance) * escaping(depth);
  };

  const [stretchedX, stretchedZ] = [(viewX * alpha) / viewRoot, viewZ / viewRoot];
  const sums = [0, 0, 0, 0];
  for (let facet = 0; facet < FACETS; facet++) {
    // Steep microfacets are rare but lose the most light, so they are sampled more densely, with
    // lower weights.
    const rest = (facet + 0.5) / FACETS;
    const weight = (2 * rest) / FACETS;
    const z = rest * rest * (1 + stretchedZ);
    const radius = Math.sqrt(1 - (z - stretchedZ) ** 2);
    const x = (radius * azimuths[facet][0] + stretchedX) * alpha;
    const y = radius * azimuths[facet][1] * alpha;
    const length = Math.sqrt(x * x + y * y + z * z);
    const facetZ = z / length;
    const cosine = (x * viewX) / length + facetZ * viewZ;
    const mirrored = escaping(2 * cosine * facetZ - viewZ);
    sums[0] += weight * mirrored;
    sums[1] += weight * mirrored * fresnel(cosine, ior);
    sums[2] += weight * glass(cosine, facetZ, mirrored, ior);
    sums[3] += weight * glass(cosine, facetZ, mirrored, 1 / ior);
  }
  return sums;
}

function tabulate(ior: number): Uint16Array {
  const azimuths = Array.from({ length: FACETS }, (_, facet) => {
    const angle = 2 * Math.PI * facet * FACET_TURN;
    return [Math.cos(angle), Math.sin(angle)];
  });
  const halves = new Uint16Array(SIDE * SIDE * 4);
  for (let texel = 0; texel < SIDE * SIDE; texel++) {
    const cosine = Math.max(((texel % SIDE) / (SIDE - 1)) ** 2, MIN_COSINE);
    const alpha = Math.max((Math.floor(texel / SIDE) / (SIDE - 1)) ** 2, MIN_ALPHA);
    const albedos = integrate(cosine, alpha, ior, azimuths);
    const packed = albedos.map((albedo) => DataUtils.toHalfFloat(albedo));
    halves.set(packed, texel * 4);
  }
  return halves;
}

/** How much light one bounce off a rough surface returns: a layer for each index of refraction. */
export class AlbedoTable {
  readonly uniform: IUniform<DataArrayTexture | null> = { value: null };
  private layers = new Map<number, Uint16Array>();

  /** Gives the table one layer for each of these indices, in this order. */
  upload(iors: number[]): void {
    if (iors.join() === [...this.layers.keys()].join()) return;
    this.layers = new Map(iors.map((ior) => [ior, this.layers.get(ior) ?? tabulate(ior)]));
    const halves = new Uint16Array(SIDE * SIDE * 4 * iors.length);
    [...this.layers.values()].forEach((layer, place) => halves.set(layer, place * layer.length));
    const texture = new DataArrayTexture(halves, SIDE, SIDE, iors.length);
    texture.type = HalfFloatType;
    texture.minFilter = texture.magFilter = LinearFilter;
    texture.needsUpdate = true;
    this.dispose();
    this.uniform.value = texture;
  }

  dispose(): void {
    this.uniform.value?.dispose();
  }
}
