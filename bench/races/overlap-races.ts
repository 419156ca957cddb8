import { box, intersectingPairs, plane, sphere, type Query } from 'boxwood-bvh';
import { Box3, Plane, Sphere, Vector3 } from 'three';
import { CONTAINED, ExtendedTriangle, type MeshBVH } from 'three-mesh-bvh';
import { answers, type Race, type RaceMaker } from './race.js';
import type { Workload } from './workload.js';

interface PeerShape {
  meetsBox(bounds: Box3): boolean;
  holdsBox(bounds: Box3): boolean;
  meetsTriangle: (triangle: ExtendedTriangle) => boolean;
}

/** The peer's fastest way to list triangles: a contained range is taken whole, without reading it. */
export function collectInto(
  ids: number[],
  bvh: MeshBVH,
  meets: PeerShape['meetsTriangle'],
): (offset: number, count: number, isContained: boolean) => boolean {
  return (offset, count, isContained) => {
    for (let id = offset; id < offset + count; id++) {
      if (isContained || meets(readTriangle(bvh, id))) ids.push(id);
    }
    return false;
  };
}

function idRace(name: string, queries: Query[], shapes: PeerShape[]): Race {
  const peerIds = (bvh: MeshBVH, shape: PeerShape): number[] => {
    const ids: number[] = [];
    bvh.shapecast({
      intersectsBounds: (bounds) =>
        shape.meetsBox(bounds) && (!shape.holdsBox(bounds) || CONTAINED),
      intersectsRange: collectInto(ids, bvh, shape.meetsTriangle),
    });
    return ids;
  };
  return {
    name,
    ours: (tree) => answers(queries.length, (at) => tree.intersectedIds(queries[at]).length),
    peer: (bvh) => answers(shapes.length, (at) => peerIds(bvh, shapes[at]).length),
  };
}

const triangle = new ExtendedTriangle();

function readTriangle({ geometry }: MeshBVH, id: number): ExtendedTriangle {
  const index = geometry.index!.array;
  const { position } = geometry.attributes;
  triangle.setFromAttributeAndIndices(
    position,
    index[3 * id],
    index[3 * id + 1],
    index[3 * id + 2],
  );
  triangle.needsUpdate = true;
  return triangle;
}

function centresOf(workload: Workload, count: number): Vector3[] {
  const points = workload.pointsNearSurface(count);
  return Array.from({ length: count }, (_, at) => new Vector3().fromArray(points, 3 * at));
}

function boxRace(workload: Workload): Race {
  const size = new Vector3().setScalar(workload.diagonal / 25);
  const boxes = centresOf(workload, 1000).map((at) => new Box3().setFromCenterAndSize(at, size));
  return idRace(
    'box ids',
    boxes.map(({ min, max }) => box([...min], [...max])),
    boxes.map((shape) => ({
      meetsBox: (bounds) => shape.intersectsBox(bounds),
      holdsBox: (bounds) => shape.containsBox(bounds),
      meetsTriangle: (each) => shape.intersectsTriangle(each),
    })),
  );
}

function sphereRace(workload: Workload): Race {
  const spheres = centresOf(workload, 1000).map((at) => new Sphere(at, workload.diagonal / 50));
  const scratch = new Vector3();
  const farthest = ({ min, max }: Box3, { x, y, z }: Vector3): Vector3 =>
    scratch.set(
      Math.max(max.x - x, x - min.x),
      Math.max(max.y - y, y - min.y),
      Math.max(max.z - z, z - min.z),
    );
  return idRace(
    'sphere ids',
    spheres.map(({ center, radius }) => sphere([...center], radius)),
    spheres.map((shape) => ({
      meetsBox: (bounds) => shape.intersectsBox(bounds),
      holdsBox: (bounds) => farthest(bounds, shape.center).lengthSq() <= shape.radius ** 2,
      meetsTriangle: (each) => shape.containsPoint(each.closestPointToPoint(shape.center, scratch)),
    })),
  );
}

function planeRace(workload: Workload): Race {
  const cuts = centresOf(workload, 100).map((point) => ({ point, normal: workload.direction() }));
  return idRace(
    'plane ids',
    cuts.map(({ point, normal }) => plane([...point], [...normal])),
    cuts.map(({ point, normal }) => {
      const shape = new Plane().setFromNormalAndCoplanarPoint(normal, point);
      return {
        meetsBox: (bounds) => shape.intersectsBox(bounds),
        holdsBox: () => false,
        meetsTriangle({ a, b, c }) {
          const atA = shape.distanceToPoint(a);
          const atB = shape.distanceToPoint(b);
          const atC = shape.distanceToPoint(c);
          return Math.min(atA, atB, atC) <= 0 && Math.max(atA, atB, atC) >= 0;
        },
      };
    }),
  );
}

/** The model against itself, turned about its centre. */
function pairRace(workload: Workload): Race {
  const matrix = workload.turn();
  return {
    name: 'pairs of two trees',
    ours: (tree) => [intersectingPairs(tree, { tree, matrix: matrix.elements }).length],
    peer(bvh) {
      const pairs: number[][] = [];
      bvh.bvhcast(bvh, matrix, {
        intersectsTriangles(first, second, firstId, secondId) {
          if (first.intersectsTriangle(second)) pairs.push([firstId, secondId]);
          return false;
        },
      });
      return [pairs.length];
    },
  };
}

export const overlapRaces: RaceMaker = (workload) =>
  [boxRace, sphereRace, planeRace, pairRace].map((make) => make(workload));
