import type { Object3D } from 'three';
import type { Workspace } from './workspace.js';

/** What to call a node: a model's root goes by the name of its file. */
export function nodeName({ models }: Workspace, node: Object3D): string {
  const model = models.find(({ root }) => root === node);
  return model?.name ?? (node.name || ('geometry' in node ? 'Unnamed part' : 'Unnamed group'));
}

/** What to call an instance of the workspace's tree: its node, and its file if several are open. */
export function partName(workspace: Workspace, instance: number): string {
  const { model, node } = workspace.describe(instance, 0);
  return workspace.models.length > 1 && node !== model.name ? `${node} in ${model.name}` : node;
}
