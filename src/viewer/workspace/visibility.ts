import type { Object3D } from 'three';
import type { Model } from '../model/index.js';
import { isWithin, selfAndAncestors } from './ancestors.js';
import type { Workspace } from './workspace.js';

export function isShown(node: Object3D): boolean {
  return selfAndAncestors(node).every((member) => member.visible);
}

/** The models of which any part is visible. */
export function shownModels(workspace: Workspace): Model[] {
  const { index, tree, models } = workspace;
  return models.filter(({ root }) =>
    index.parts.some(({ object }, at) => tree.instances[at].visible && isWithin(object, root)),
  );
}

/** Showing a node shows its ancestors too, or nothing would appear. */
export function toggleShown(workspace: Workspace, node: Object3D): void {
  if (isShown(node)) node.visible = false;
  else for (const member of selfAndAncestors(node)) member.visible = true;
  workspace.updateLayout();
}

export function showAll(workspace: Workspace): void {
  workspace.root.traverse((node) => (node.visible = true));
  workspace.updateLayout();
}

/** Hides all that is beside `node` or beside one of its ancestors, but for the file's lights. */
export function isolate(workspace: Workspace, node: Object3D): void {
  const drawn = drawnNodes(workspace);
  node.traverse((member) => (member.visible = true));
  for (const member of selfAndAncestors(node)) {
    for (const sibling of member.parent?.children ?? []) {
      if (drawn.has(sibling)) sibling.visible = sibling === member;
    }
  }
  workspace.updateLayout();
}

/** The nodes that draw something or hold one that does: no bare bone, camera or light. */
export function drawnNodes({ index }: Workspace): Set<Object3D> {
  const drawn = new Set<Object3D>();
  for (const { object } of index.parts) {
    if (!drawn.has(object)) for (const member of selfAndAncestors(object)) drawn.add(member);
  }
  return drawn;
}
