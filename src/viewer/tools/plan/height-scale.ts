import { PLAN_COLOURS } from 'boxwood-bvh/plan';
import { formatFixed } from '../../../text/format-number.js';
import type { LegendScale } from '../../widgets/legend.js';
import type { PlanLayers } from './plan-layers.js';

/** What the plan's colours mean. Null for relief, whose colours mean nothing. */
export function heightScale({ plan: { viewer, settings }, style }: PlanLayers): LegendScale | null {
  const { units } = viewer;
  if (settings.shading !== 'height') return null;
  const { axis, sign, view } = settings.projection;
  const [min, max] = style.range.map((height) => sign * height);
  const decimals = Math.max(2 - Math.floor(Math.log10(Math.abs(max - min) || 1)), 0);
  const format = (value: number): string => formatFixed(value, Math.min(decimals, units.decimals));
  const name = `${view === 'top' ? 'Height' : 'Depth'} (${axis.toUpperCase()})`;
  const title = units.label ? `${name} in ${units.label}` : name;
  return { title, colours: PLAN_COLOURS.ramps.height, min, max, format };
}
