import type { Clearance } from 'boxwood-bvh/analysis';
import type { Viewer } from '../../viewer.js';
import { nodeName } from '../../workspace/node-name.js';
import type { Anchor } from './anchor.js';
import { distanceDisplay, type MeasureDisplay } from './displays.js';

const isOnePart = ([first, second]: Anchor[]): boolean =>
  first.part === second.part && first.instanceId === second.instanceId;

/**
 * The clearance between two parts, or between two bodies of one part. Null if both anchors are on
 * the same body.
 */
export function findClearance(
  { pool }: Viewer,
  anchors: Anchor[],
  signal: AbortSignal,
): Promise<Clearance | null> {
  const tree = anchors[0].partTree();
  if (!isOnePart(anchors)) return pool.clearance(tree, anchors[1].partTree(), { signal });
  const [first, second] = anchors.map(({ point }) => tree.closestPoint(point)!.id);
  return pool.shellClearance(tree, [first, second], { signal });
}

export function clearanceDisplay(
  { workspace, units }: Viewer,
  anchors: Anchor[],
  { points, relation }: Clearance,
): MeasureDisplay {
  const names = anchors.map(({ part }) => nodeName(workspace, part));
  const [first, second] = isOnePart(anchors) ? [`A body of ${names[0]}`, 'another'] : names;
  const detail = {
    apart: `${first} and ${second} are apart`,
    contact: `${first} and ${second} touch or cross`,
    'first-inside': `${first} is inside ${second}`,
    'second-inside': `${first} holds ${second}`,
  }[relation];
  const line = distanceDisplay(points, units);
  const value = { apart: `Gap ${line.value}`, contact: 'In contact' }[relation as string];
  return { ...line, detail, value: value ?? `Inside, by ${line.value}` };
}
