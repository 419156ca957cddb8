import { AabbTree, triangles, type SceneTree } from 'boxwood-bvh';
import type { Body, Clash } from 'boxwood-bvh/analysis';
import { Box3, Color, Vector3 } from 'three';
import { roundDepth } from '../../text/clash-wording.js';
import { roundUp } from '../colour-scale.js';
import { PART_COLOURS } from '../field-scales.js';
import type { Cutaway, Section } from '../report.js';
import { OVERLAP, paletteOf, PLAIN, plainDrawing, type Surface } from '../views/drawing.js';

const RAMP = ['#f7e26b', '#f0936a', '#8e2a8b'];
/** A cutaway reaches at most this many depths from its place, so that the overlap is some pixels wide. */
const MAX_DEPTHS = 25;

/** @param error How precise the depths are. */
export function clashSection(
  tree: SceneTree,
  clashes: Clash[],
  names: Map<Body, string>,
  error: number,
): Section {
  const depths = Float64Array.from(clashes.flatMap(({ depth }) => depth ?? []));
  const scale = { title: 'Depth', min: 0, max: roundUp(depths[0] ?? 1), ramp: RAMP };
  const colourAt = paletteOf(scale);
  // The clashes come deepest first, so the last entry of a body is its deepest.
  const colours = new Map(
    clashes
      .toReversed()
      .flatMap(({ bodies, depth }) =>
        bodies.map((body) => [body, colourAt(depth ?? NaN)] as const),
      ),
  );
  const drawing = plainDrawing(tree, PLAIN);
  if (clashes.length > 0) {
    const { min, max } = drawing.bounds;
    // The whole tree holds the coloured parts too, and must not cover them with their own faces.
    drawing.surfaces[0].depthOffset = 1e-5 * new Vector3(...max).distanceTo(new Vector3(...min));
    drawing.surfaces[0].isTranslucent = true;
    const colourOfId = [...colours].flatMap(([{ ids }, colour]) => Array.from(ids, () => colour));
    const ids = [...colours.keys()].flatMap(({ ids }) => [...ids]);
    drawing.surfaces.unshift({
      tree: treeOf(cornersOf(tree, ids)),
      colourOf: (id) => colourOfId[id],
    });
  }
  return {
    title: 'Clashes',
    caption:
      clashes.length > 0
        ? 'A part has the colour of its deepest clash, and shows through the parts that have none. The numbered places lie inside the parts, so each close-up is a cut.'
        : 'There is no clash to mark.',
    drawing,
    key: clashes.length > 0 ? [{ colour: PLAIN, label: 'No clash' }] : [],
    closeUpKey:
      clashes.length > 0
        ? [
            { colour: PART_COLOURS[0], label: 'The first part' },
            { colour: PART_COLOURS[1], label: 'The second part' },
            { colour: OVERLAP, label: 'Inside both' },
          ]
        : [],
    chart:
      depths.length > 0
        ? {
            field: { values: depths, weights: depths.map(() => 1) },
            scale,
            whole: 'the clashes',
            limits: [],
          }
        : undefined,
    valueTitle: 'Depth',
    places: clashes.map((clash) => ({
      point: clash.point,
      label:
        clash.bodies.map((body) => names.get(body)).join(' and ') +
        (clash.depth === null ? ': open sheets, not judged' : ''),
      value: clash.depth === null ? '' : String(roundDepth(clash.depth, error)),
      cutaway: () => cutaway(tree, clash),
    })),
  };
}

function cutaway(tree: SceneTree, { bodies, depth, point }: Clash): Cutaway {
  const surfaces = bodies.map(({ ids, kind }, side): Surface => {
    const corners = cornersOf(tree, ids);
    const colour = new Color(PART_COLOURS[side]);
    const cap = { colour: colour.getHex(), winding: windingOf(corners) };
    // What lies behind the cut is pale, so that the cut itself stands out.
    const pale = colour.lerp(new Color('white'), 0.6).getHex();
    return { tree: treeOf(corners), colourOf: () => pale, cap: kind === 'sheet' ? undefined : cap };
  });
  // The cut holds the way out of the body that the place is deeper in, so that it shows the depth at its true length.
  const [exit] = surfaces
    .map(({ tree }) => tree.closestPoint(point)!)
    .sort((a, b) => b.distance - a.distance);
  const along = new Vector3(...exit.point).sub(new Vector3(...point));
  if (along.lengthSq() === 0) along.set(1, 0, 0);
  const boxes = bodies.map(({ bounds }) => new Box3().setFromArray([...bounds.min, ...bounds.max]));
  const smaller = Math.min(...boxes.map((box) => box.getSize(new Vector3()).length()));
  const radius =
    depth === null ? smaller / 2 : Math.max(Math.min(smaller / 2, MAX_DEPTHS * depth), 1.5 * depth);
  return {
    drawing: { bounds: bodies[0].bounds, surfaces, clouds: [], strokes: [] },
    along: along.toArray(),
    radius,
  };
}

/** Nine numbers for each triangle, in world space. */
function cornersOf(tree: SceneTree, ids: ArrayLike<number>): Float64Array {
  const corners = new Float64Array(9 * ids.length);
  for (let at = 0; at < ids.length; at++)
    tree.corners(ids[at], corners.subarray(9 * at, 9 * at + 9));
  return corners;
}

const treeOf = (positions: Float64Array): AabbTree => AabbTree.build(triangles({ positions }));

/** The sign of the volume, which is negative for a body that is inside out or mirrored. */
function windingOf(corners: Float64Array): number {
  const origin = new Vector3().fromArray(corners);
  const read = (at: number): Vector3 => new Vector3().fromArray(corners, at).sub(origin);
  let volume = 0;
  for (let at = 0; at < corners.length; at += 9)
    volume += read(at).dot(read(at + 3).cross(read(at + 6)));
  return volume < 0 ? -1 : 1;
}
