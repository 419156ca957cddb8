import { AabbTree, triangles, type Box, type SceneTree, type Vec3 } from 'boxwood-bvh';
import type { Deviation } from 'boxwood-bvh/analysis';
import { Box3, Vector3 } from 'three';
import { formatNumber } from '../../text/format-number.js';
import { magnitudeQuantile, roundUp } from '../colour-scale.js';
import { extremesOf } from '../extremes.js';
import { DEVIATION_SHARE, UNMEASURED, deviationScale } from '../field-scales.js';
import { pointAt } from '../point-at.js';
import { MAX_CLOSE_UPS, type Place, type Section } from '../report.js';
import { paletteOf, plainDrawing, type Drawing } from '../views/drawing.js';
import { isolationTest } from './isolated-points.js';
import { worstSamples, type Sample } from './worst-samples.js';

export interface DeviationSettings {
  /** The colour scale ends at twice this. Without it, the scale covers most samples. */
  tolerance?: number;
  /** A point of the reference that has no measured point near it. */
  unseenPoint?: Vec3 | null;
}

/** A smaller cloud may come from a touch probe, where each point stands alone and is meant. */
const DENSE_CLOUD = 1000;
/** Nearly all of a scan's noise is within this many medians of the deviation. */
const NOISE_MEDIANS = 5;

export function deviationSection(
  result: Deviation,
  reference: SceneTree,
  { tolerance, unseenPoint }: DeviationSettings,
): Section {
  const { resolution, faces } = result;
  const usual = magnitudeQuantile(result, DEVIATION_SHARE) || 0;
  // A narrower range would colour nothing but rounding, as between a model and its copy.
  const scale = deviationScale(
    roundUp(Math.max(tolerance ? 2 * tolerance : usual, 10 * resolution) || 1),
  );
  const drawing = deviationDrawing(result, reference, paletteOf(scale), usual);
  const isSigned = reference.instances.some(
    ({ tree }) => tree.size > 0 && tree.corners(0).length === 3,
  );
  const sideOf = (value: number): string =>
    isSigned ? (value > 0 ? 'Outside' : 'Inside') : 'Far from the reference';
  const room = unseenPoint ? MAX_CLOSE_UPS - 1 : MAX_CLOSE_UPS;
  const samples = worstOfBothSides(
    result,
    reference.bounds()!,
    drawing.bounds,
    (tolerance ?? 0) + resolution,
    room,
  );
  const places = samples
    .filter(({ value }) => Math.abs(value) > resolution)
    .map(({ point, value, isIsolated }): Place => ({
      point,
      label: isIsolated ? 'Isolated point' : sideOf(value),
      value: (isSigned && value > 0 ? '+' : '') + formatNumber(value, 4),
    }));
  if (unseenPoint) places.push({ point: unseenPoint, label: 'Not measured', value: '' });
  return {
    title: 'Deviation',
    caption:
      (isSigned
        ? 'Red lies outside the reference, and blue inside.'
        : 'The reference has no surface, so the deviation has no sign.') +
      (samples[0].isIsolated
        ? ' Of the isolated points, such as dust, only the farthest is numbered.'
        : ''),
    drawing,
    key: [
      { colour: UNMEASURED, label: 'Dark grey is the reference, where nothing measured covers it' },
    ],
    chart: {
      field: result,
      scale,
      whole: faces.length > 0 ? 'the measured area' : 'the measured points',
      limits: tolerance ? [-tolerance, tolerance] : [],
    },
    valueTitle: 'Deviation',
    places,
  };
}

/**
 * The farthest sample, and the worst flaws that are past `least`. The two sides take turns, or the
 * edge of a fixture would crowd out every dent.
 */
function worstOfBothSides(
  result: Deviation,
  part: Box,
  drawn: Box,
  least: number,
  count: number,
): Sample[] {
  const { points, values, faces, min, max } = result;
  const isPast = (at: number): boolean => Math.abs(values[at]) > least;
  const extremes = extremesOf(result);
  const isDenseCloud = faces.length === 0 && values.length >= DENSE_CLOUD;
  const isIsolated =
    isDenseCloud && isPast(extremes[0]) ? isolationTest(result, part, least) : undefined;
  const flawsFrom = (at: number): Sample[] => {
    const worst = { point: pointAt(points, at), value: values[at], isIsolated: isIsolated?.(at) };
    const sign = Math.sign(worst.value);
    return worstSamples(worst, result, drawn, (value) => sign * value, least, isIsolated);
  };
  const sides = [flawsFrom(extremes[0])];
  if (min < 0 && max > 0 && isPast(extremes[1])) {
    sides.push(flawsFrom(extremes[1]).filter((sample) => !sample.isIsolated));
  }
  return sides
    .flatMap((side) => side.map((sample, rank) => ({ sample, rank })))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, count)
    .map(({ sample }) => sample)
    .sort((a, b) => Math.abs(b.value) - Math.abs(a.value));
}

function deviationDrawing(
  result: Deviation,
  reference: SceneTree,
  colourAt: (value: number) => number,
  usual: number,
): Drawing {
  const { points, faces, values, min, resolution } = result;
  const drawing = plainDrawing(reference, UNMEASURED);
  // A few stray points of a cloud must not shrink the part to a speck.
  drawing.bounds = boundsWithin(result, drawing.bounds, faces.length > 0 ? Infinity : usual);
  if (faces.length === 0) {
    drawing.clouds.push({
      points,
      colourOf: (point) => colourAt(values[point]),
      depthUnder: (point) => Math.max(-values[point], 0),
      // A fixture must not count as noise, or it would seem to lie on the faces behind it.
      noise: 2 * Math.min(usual, NOISE_MEDIANS * magnitudeQuantile(result, 0.5)),
    });
    return drawing;
  }
  // The reference must not hide what lies just inside it, even where both are seen at a slant.
  drawing.surfaces[0].depthOffset = 20 * Math.max(-min, resolution);
  drawing.surfaces.unshift({
    tree: AabbTree.build(triangles({ positions: points, indices: faces })),
    colourOf: (id, weights, at) =>
      colourAt(
        weights[at] * values[faces[3 * id]] +
          weights[at + 1] * values[faces[3 * id + 1]] +
          weights[at + 2] * values[faces[3 * id + 2]],
      ),
  });
  return drawing;
}

/** A box, grown to hold the samples that deviate by no more than `reach`. */
function boundsWithin({ points, values }: Deviation, { min, max }: Box, reach: number): Box {
  const box = new Box3().setFromArray([...min, ...max]);
  const point = new Vector3();
  values.forEach((value, at) => {
    if (Math.abs(value) <= reach) box.expandByPoint(point.fromArray(points, 3 * at));
  });
  return { min: box.min.toArray(), max: box.max.toArray() };
}
