import type { Model } from '../../model/index.js';
import { sidesOf } from '../../stage/boxes.js';
import {
  formatBytes,
  formatCount,
  formatDuration,
  formatNumber,
} from '../../../text/format-number.js';
import type { ReadoutRow } from '../../widgets/readout.js';
import type { Units } from '../../widgets/units.js';
import { chordErrorRow } from '../../workspace/chord-error-row.js';
import type { Workspace } from '../../workspace/workspace.js';
import { SPLIT_TITLES } from '../split-titles.js';

function sum<Item>(items: readonly Item[], figure: (item: Item) => number): number {
  return items.reduce((total, item) => total + figure(item), 0);
}

/** The box follows a move. Hiding a part changes none of these. */
export function modelRows(workspace: Workspace, units: Units): ReadoutRow[] {
  const { models } = workspace;
  const total = (key: 'triangles' | 'vertices' | 'segments' | 'points' | 'area'): number =>
    sum(models, ({ summary }) => summary[key]);
  const box = workspace.wholeBounds()!;
  return [
    ['Triangles', formatCount(total('triangles'))],
    total('segments') > 0 && ['Segments', formatCount(total('segments'))],
    total('points') > 0 && ['Points', formatCount(total('points'))],
    ['Vertices as drawn', formatCount(total('vertices'))],
    total('triangles') > 0 && ['Area', units.area(total('area'))],
    ['Size', units.size(sidesOf(box))],
    ['From', units.point(box.min)],
    ['To', units.point(box.max)],
    chordErrorRow({ workspace, units }),
  ];
}

/** Each distinct mesh counts once. Depth is the greatest, and cost the mean by primitives. */
export function treeRows(models: readonly Model[]): ReadoutRow[] {
  const instances = models.flatMap(({ index }) => index.tree.instances);
  const stats = [...new Set(instances.map(({ tree }) => tree))].map((tree) => tree.stats());
  const weightedCost = sum(stats, ({ sahCost, primitives }) => sahCost * primitives);
  const primitives = sum(stats, (tree) => tree.primitives);
  const splits = new Set(models.map(({ split }) => SPLIT_TITLES[split]));
  const buildTime = formatDuration(sum(models, (model) => model.buildMilliseconds));
  return [
    stats.length > 1 && ['Meshes', formatCount(stats.length)],
    instances.length > stats.length && ['Instances', formatCount(instances.length)],
    ['Build time', `${buildTime} (${[...splits].join(', ')})`],
    ['Tree nodes', formatCount(sum(stats, (tree) => tree.nodes))],
    ['Tree depth', String(stats.reduce((deepest, { depth }) => Math.max(deepest, depth), 0))],
    ['SAH cost', formatNumber(weightedCost / primitives || 0, 3)],
    ['Tree memory', formatBytes(sum(stats, (tree) => tree.bytes + tree.kernelBytes))],
    ['Mesh memory', formatBytes(sum(models, (model) => model.geometryBytes))],
  ];
}
