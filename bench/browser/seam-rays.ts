import { BoxGeometry, IcosahedronGeometry, MathUtils, Vector3, type BufferGeometry } from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

const RAYS_EACH = 250_000;

function lumpyBall(): BufferGeometry {
  const ball = new IcosahedronGeometry(1, 20).deleteAttribute('normal').deleteAttribute('uv');
  const welded = mergeVertices(ball);
  const { position } = welded.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    const point = new Vector3().fromBufferAttribute(position, vertex);
    position.setXYZ(vertex, ...point.multiplyScalar(1 + 0.2 * MathUtils.seededRandom()).toArray());
  }
  return welded;
}

/** Four closed meshes, and for each, rays from inside it to its vertices and edges. */
export function* seamCases(): Generator<{ geometry: BufferGeometry; rays: Float64Array }> {
  MathUtils.seededRandom(1);
  const random = (): number => MathUtils.seededRandom();
  const cube = (): BufferGeometry => new BoxGeometry(2, 2, 2, 8, 8, 8);
  const meshes = [cube(), cube().rotateX(1).rotateY(2), lumpyBall(), lumpyBall().scale(1, 40, 900)];

  for (const geometry of meshes) {
    const index = geometry.index!;
    const corner = (at: number): Vector3 =>
      new Vector3().fromBufferAttribute(geometry.attributes.position, index.getX(at));
    const rays = new Float64Array(6 * RAYS_EACH);
    for (let ray = 0; ray < RAYS_EACH; ray++) {
      const from = Math.floor(random() * index.count);
      const to = from % 3 === 2 ? from - 2 : from + 1;
      const target = corner(from).lerp(corner(to), ray % 2 ? random() : 0);
      const origin = new Vector3(random(), random(), random()).subScalar(0.5);
      rays.set([...origin, ...target.sub(origin)], 6 * ray);
    }
    yield { geometry, rays };
  }
}
