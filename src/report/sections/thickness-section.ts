import { AabbTree, triangles } from 'boxwood-bvh';
import type { WallThickness } from 'boxwood-bvh/analysis';
import { aboveNoise, formatNumber } from '../../text/format-number.js';
import { UNMEASURED, thicknessScale, usualThickness } from '../field-scales.js';
import type { Section } from '../report.js';
import { paletteOf } from '../views/drawing.js';
import { worstSamples } from './worst-samples.js';

/** For a result that has a wall. A limit of 0 makes nothing too thin. */
export function thicknessSection(result: WallThickness, limit: number): Section {
  const { cells, values, resolution, thinnest } = result;
  const scale = thicknessScale(usualThickness(result), limit, resolution);
  const alarm = scale.alarm!;
  const colourOf = paletteOf(scale);
  const tree = AabbTree.build(triangles({ positions: cells.positions, indices: cells.faces }));
  const bounds = tree.bounds()!;
  const samples = worstSamples(
    { point: thinnest![0], value: result.min },
    result,
    bounds,
    (value) => -value,
    -alarm.limit,
  );
  return {
    title: 'Wall thickness',
    caption: `The colour shows how thick the wall is behind each spot.${limit > 0 ? '' : ' No minimum was set, so the walls are not judged.'}`,
    drawing: {
      bounds,
      surfaces: [{ tree, colourOf: (id) => colourOf(values[id]) }],
      clouds: [],
      strokes: [],
    },
    key: [
      limit > 0 && { colour: alarm.colour, label: `Thinner than ${limit}` },
      values.includes(Infinity) && { colour: UNMEASURED, label: 'No wall behind the surface' },
    ].filter((entry) => entry !== false),
    chart: {
      field: result,
      scale,
      whole: 'the area that has a wall',
      limits: limit > 0 ? [limit] : [],
    },
    valueTitle: 'Thickness',
    places: samples.map(({ point, value }, rank) => ({
      point,
      label: rank === 0 ? 'Thinnest wall' : 'Too thin',
      value: formatNumber(aboveNoise(value, resolution), 4),
    })),
  };
}
