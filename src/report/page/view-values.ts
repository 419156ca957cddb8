import type { Vec3 } from 'boxwood-bvh';
import { Vector2 } from 'three';
import type { Camera } from '../views/camera.js';
import { drawView } from '../views/draw-view.js';
import type { Drawing } from '../views/drawing.js';
import { pngUrl } from '../views/png.js';
import type { Values } from './fill-template.js';

export interface Mark {
  number: number;
  point: Vec3;
  isHidden: boolean;
}

/** In pixels of the picture. Overviews and close-ups are printed at about the same pixels per inch. */
const LEADER = 52;
const BADGE_RADIUS = 17;
const AXIS_LENGTH = 36;
const INSET = 56;

/** A picture, and the marks, the axes and the scale bar that lie over it. */
export async function viewValues(
  drawing: Drawing,
  camera: Camera,
  marks: Mark[],
  unit: string,
): Promise<Values> {
  const { width, height, pixel } = camera.framing;
  const longest = (pixel * width) / 4;
  const power = 10 ** Math.floor(Math.log10(longest));
  const length = Number(
    (power * ([5, 2].find((step) => step * power <= longest) ?? 1)).toPrecision(1),
  );
  const axes = ['x', 'y', 'z'].flatMap((name, axis) => {
    const tip = new Vector2(camera.right.getComponent(axis), -camera.up.getComponent(axis));
    if (tip.length() < 0.3) return [];
    const label = tip.clone().setLength(tip.length() * AXIS_LENGTH + 12);
    return {
      name,
      x: AXIS_LENGTH * tip.x,
      y: AXIS_LENGTH * tip.y,
      labelX: label.x,
      labelY: label.y,
    };
  });
  return {
    width,
    height,
    image: await pngUrl(drawView(drawing, camera).toRgb(), width, height),
    marks: placeMarks(camera, marks),
    axes,
    axesAt: `${INSET} ${height - INSET}`,
    barAt: `${width - 16} ${height - 16}`,
    barLength: length / pixel,
    barText: `${length} ${unit}`.trim(),
  };
}

/** Each number stands beside its place, where it covers no other number and no place. */
function placeMarks(camera: Camera, marks: Mark[]): Values[] {
  const size = new Vector2(camera.framing.width, camera.framing.height);
  const roomAt = ({ x, y }: Vector2): number => Math.min(x, y, size.x - x, size.y - y);
  const shown = marks
    .map((mark) => ({ ...mark, spot: new Vector2().fromArray(camera.project(mark.point)) }))
    .filter(({ spot }) => roomAt(spot) >= 0);
  const taken = shown.map(({ spot }) => spot);
  return shown.map(({ number, isHidden, spot }) => {
    const candidates = [1, 1.8, 2.6].flatMap((reach) =>
      Array.from({ length: 8 }, (_, turn) =>
        new Vector2(spot.x + reach * LEADER, spot.y).rotateAround(spot, ((turn - 1) * Math.PI) / 4),
      ),
    );
    const isFree = (at: Vector2): boolean =>
      roomAt(at) > BADGE_RADIUS &&
      taken.every((other) => other.distanceTo(at) > 2.2 * BADGE_RADIUS);
    const badge = candidates.find(isFree) ?? candidates[0];
    taken.push(badge);
    const kind = isHidden ? 'behind' : 'seen';
    return {
      number,
      kind,
      x: spot.x,
      y: spot.y,
      badgeX: badge.x,
      badgeY: badge.y,
      radius: BADGE_RADIUS,
    };
  });
}
