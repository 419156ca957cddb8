import { SceneTree } from 'boxwood-bvh';
import type { ScenePart } from 'boxwood-bvh/three';
import type { Workspace } from './workspace.js';

/** A tree over some of the parts, where they are now. Hidden ones count only if all are hidden. */
export function subTree(
  { tree, index }: Workspace,
  isWanted: (part: ScenePart) => boolean,
): SceneTree {
  const wanted = tree.instances.filter((_, instance) => isWanted(index.parts[instance]));
  const shown = wanted.filter(({ visible }) => visible);
  return new SceneTree(
    (shown.length > 0 ? shown : wanted).map(({ tree, matrix }) => ({ tree, matrix })),
  );
}
