import type { SceneTree } from 'boxwood-bvh';
import { section, sectionCaps, type Cap, type Section } from 'boxwood-bvh/analysis';
import type { Cut } from './cut.js';
import type { Workspace } from './workspace.js';

const latest = new WeakMap<SceneTree, { cut: Cut; revision: number; result: Section }>();

const fills = new WeakMap<Section, Cap[]>();

/** The section at the workspace's cut, cached for all callers. Null without a cut. */
export function sectionOf({ tree, cut }: Workspace): Section | null {
  if (!cut) return null;
  const known = latest.get(tree);
  if (known?.cut === cut && known.revision === tree.revision) return known.result;
  const result = section(tree, cut);
  latest.set(tree, { cut, revision: tree.revision, result });
  return result;
}

/** The triangles that fill that section, largest outline first. */
export function capsOf(workspace: Workspace): Cap[] {
  const result = sectionOf(workspace);
  if (!result) return [];
  if (!fills.has(result)) fills.set(result, sectionCaps(result, workspace.cut!.normal));
  return fills.get(result)!;
}
