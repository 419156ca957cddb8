import { MathUtils, Mesh, Vector3 } from 'three';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { MeshSurfaceSampler } from 'three/addons/math/MeshSurfaceSampler.js';

const POINTS = 50_000;
const NOISE = 0.03;
const DENT = { depth: 0.4, radius: 1 / 30 };

/** An XYZ file of a part that lies on z, as if scanned from above: noisy, shifted and with one dent. */
export function dentedScan(stl: Uint8Array): string {
  const geometry = new STLLoader().parse(new Uint8Array(stl).buffer);
  // The file's normals may be zero. Without them, the sampler uses those of the faces.
  geometry.deleteAttribute('normal');
  geometry.computeBoundingBox();
  const { min, max } = geometry.boundingBox!;
  const dentAt = max
    .clone()
    .sub(min)
    .multiply(new Vector3(0.55, 0.25, 1))
    .add(min);
  const radius = DENT.radius * min.distanceTo(max);
  const random = (): number => MathUtils.seededRandom();
  MathUtils.seededRandom(1);
  const sampler = Object.assign(new MeshSurfaceSampler(new Mesh(geometry)), {
    randomFunction: random,
  }).build();
  const [point, normal] = [new Vector3(), new Vector3()];
  const lines: string[] = [];
  while (lines.length < POINTS) {
    sampler.sample(point, normal);
    if (normal.z < -0.5) continue;
    const dent =
      DENT.depth * Math.max(1 - (point.distanceTo(dentAt.setZ(point.z)) / radius) ** 2, 0);
    const noise = 2 * NOISE * (random() + random() + random() - 1.5);
    lines.push(
      point
        .addScaledVector(normal, noise - dent)
        .addScalar(radius)
        .toArray()
        .join(' '),
    );
  }
  return lines.join('\n');
}
