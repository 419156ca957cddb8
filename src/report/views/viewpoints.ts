import type { Vec3 } from 'boxwood-bvh';
import { Box3, Triangle, Vector3 } from 'three';
import type { Cutaway, Place, Report } from '../report.js';
import { Camera, frameBox } from './camera.js';
import type { Drawing } from './drawing.js';

type Up = Report['up'];

const OVERVIEW = { width: 800, height: 600 };
const CLOSE_UP = { width: 480, height: 360 };
/** Half the height of a close-up, as a share of the model's diagonal. */
const CLOSE_UP_RADIUS = 0.12;
/** A surface that is nearer to a place than this share of the diagonal does not hide it. */
const CLEARANCE = 1e-4;

/** This many points of a fault are tested for the side from which most of it is seen. */
const MAX_SIGHTINGS = 12;

const upVector = (up: Up): Vector3 => (up === 'z' ? new Vector3(0, 0, 1) : new Vector3(0, 1, 0));

const diagonalOf = ({ bounds }: Drawing): number =>
  new Vector3(...bounds.max).distanceTo(new Vector3(...bounds.min)) || 1;

/** Toward the eye, from the signs of right, above and front. No two axes are foreshortened alike. */
function cornerDirection(up: Up, right: number, above: number, front: number): Vector3 {
  const [x, height, depth] = [0.55 * right, 0.6 * above, 0.8 * front];
  return (up === 'z' ? new Vector3(x, -depth, height) : new Vector3(x, height, depth)).normalize();
}

/** Opposite views, so that every face is turned toward one of them. */
export function overviews({ bounds }: Drawing, up: Up): [caption: string, camera: Camera][] {
  const from = (sign: number): Camera =>
    frameBox(bounds, {
      ...OVERVIEW,
      up: upVector(up),
      back: cornerDirection(up, sign, sign, sign),
    });
  return [
    ['From the front, above', from(1)],
    ['From the back, below', from(-1)],
  ];
}

/** Whether a surface hides the spot of the drawing that is nearest to a point. */
export function isHidden(drawing: Drawing, point: Vec3, back: Vector3): boolean {
  const { tree } = drawing.surfaces[0];
  const spot = tree.closestPoint(point)?.point ?? point;
  return tree.anyHits([...spot, ...back], { near: CLEARANCE * diagonalOf(drawing) })[0] === 1;
}

/** Looks at a place from where most of it is seen. If it is enclosed, the part is cut open. */
export function closeUp(drawing: Drawing, { point, strokes }: Place, up: Up): Camera {
  const { tree } = drawing.surfaces[0];
  const nearest = tree.closestPoint(point);
  const corners = (nearest ? tree.corners(nearest.id) : []).map((corner) => new Vector3(...corner));
  const normal = new Vector3();
  if (corners.length === 3) new Triangle(...corners).getNormal(normal);
  const signs = [1, -1];
  const directions = signs
    .flatMap((above) =>
      signs.flatMap((front) => signs.map((right) => cornerDirection(up, right, above, front))),
    )
    .sort((a, b) => b.dot(normal) - a.dot(normal));
  if (normal.lengthSq() > 0) directions.splice(4, 0, normal);
  const ends = strokes?.ends ?? [];
  const stride = Math.ceil(ends.length / MAX_SIGHTINGS);
  const diagonal = diagonalOf(drawing);
  const around = [0, 1, 2].flatMap((axis) =>
    signs.map((sign) => {
      const offset = new Vector3().setComponent(axis, (sign * CLOSE_UP_RADIUS * diagonal) / 2);
      return offset
        .projectOnPlane(normal)
        .add(new Vector3(...point))
        .toArray();
    }),
  );
  const spots = strokes ? ends.filter((_, at) => at % stride === 0) : around;
  // A scan may show the table under the part, so a view from below must show clearly more.
  const weightOf = (back: Vector3): number =>
    drawing.clouds.length > 0 && back.dot(upVector(up)) < 0 ? 0.5 : 1;
  const seen = directions.map((back) =>
    isHidden(drawing, point, back)
      ? 0
      : weightOf(back) * (1 + spots.filter((spot) => !isHidden(drawing, spot, back)).length),
  );
  const most = Math.max(...seen);
  const box = new Box3().setFromArray([point, ...ends].flat());
  const gap = nearest?.distance ?? 0;
  const radius = Math.max(
    CLOSE_UP_RADIUS * diagonal,
    1.5 * gap,
    0.6 * box.getSize(new Vector3()).length(),
  );
  const start = most > 0 ? diagonal + gap : radius / 10;
  const centre = most > 0 ? box.getCenter(new Vector3()).toArray() : point;
  return lookAt(centre, directions[seen.indexOf(most)], up, radius, start);
}

/** Looks straight at a cut through a point, along an axis if the cut allows it. */
export function cutawayCamera({ along, radius }: Cutaway, point: Vec3, up: Up): Camera {
  const inPlane = new Vector3(...along).normalize();
  const front = up === 'z' ? new Vector3(0, -1, 0) : new Vector3(0, 0, 1);
  const axes = [front, new Vector3(1, 0, 0), upVector(up)];
  const back = axes.find((axis) => Math.abs(axis.dot(inPlane)) < 0.6)!;
  back.addScaledVector(inPlane, -back.dot(inPlane)).normalize();
  return lookAt(point, back, up, radius, 0);
}

function lookAt(point: Vec3, back: Vector3, up: Up, radius: number, start: number): Camera {
  const [centre, pixel] = [new Vector3(...point), (2 * radius) / CLOSE_UP.height];
  return new Camera({ ...CLOSE_UP, centre, back, up: upVector(up), pixel, start });
}
