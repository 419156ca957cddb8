import type { Vec2 } from 'boxwood-bvh/plan';
import { formatFixed } from '../../../text/format-number.js';
import type { ReadoutRow } from '../../widgets/readout.js';
import type { PlanLayers } from './plan-layers.js';

const NOTHING = '–';

/** The file's coordinates at a pixel, and the third coordinate of the surface there. */
export function pointerRows(layers: PlanLayers, pixel: Vec2 | null): ReadoutRow[] {
  const { viewer, settings, camera } = layers.plan;
  const { projection } = settings;
  const depth = projection.axisIndex;
  const place = pixel && camera.toPlan(pixel);
  const surface = place && layers.surfaceAt(place);
  // As many decimals as a pixel resolves.
  const decimals = Math.min(Math.max(Math.ceil(Math.log10(camera.scale)), 0), 40);
  const across = place && projection.toWorld(place, 0).toSpliced(depth, 1);
  const height = surface && formatFixed(surface[depth], viewer.units.decimals);
  return [
    [
      `Pointer ${['X', 'Y', 'Z'].toSpliced(depth, 1).join(', ')}`,
      across?.map((coordinate) => coordinate.toFixed(decimals)).join(', ') ?? NOTHING,
    ],
    [`Surface ${projection.axis.toUpperCase()}`, height ?? NOTHING],
  ];
}
