import type { Clearance } from 'boxwood-bvh/analysis';
import type { Viewer } from '../../viewer.js';
import type { Anchor } from './anchor.js';
import { clearanceDisplay } from './clearance.js';
import { angleDisplay, distanceDisplay, radiusDisplay, type MeasureDisplay } from './displays.js';

/** What to ask for before each click. */
export const PROMPTS = {
  Distance: ['Click the first point.', 'Click the second point.'],
  Angle: ['Click a point on one leg.', 'Click the corner.', 'Click a point on the other leg.'],
  Radius: ['Click three points of the arc.', 'Click the second point.', 'Click the third point.'],
  Clearance: ['Click a part.', 'Click another part.'],
};

export type Kind = keyof typeof PROMPTS;

export interface Measurement {
  kind: Kind;
  anchors: Anchor[];
  /**
   * A clearance's result, once it is known, with the positions of the parts that it is valid for.
   */
  gap?: { result: Clearance; layout: string };
}

export const layoutOf = ({ anchors }: Measurement): string =>
  anchors.flatMap(({ motion }) => motion.elements).join();

/** Null if the points define no value, or while a clearance is being found. */
export function displayOf(viewer: Viewer, measurement: Measurement): MeasureDisplay | null {
  const { kind, anchors, gap } = measurement;
  if (kind === 'Clearance') {
    return gap?.layout === layoutOf(measurement)
      ? clearanceDisplay(viewer, anchors, gap.result)
      : null;
  }
  const draw = { Distance: distanceDisplay, Angle: angleDisplay, Radius: radiusDisplay }[kind];
  const points = anchors.map(({ point }) => point);
  return draw(points, viewer.units);
}
