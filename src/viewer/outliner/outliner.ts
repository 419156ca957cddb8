import type { Object3D } from 'three';
import { diagonalOf, toBox3 } from '../stage/boxes.js';
import type { Viewer } from '../viewer.js';
import { find } from '../widgets/markup.js';
import { isolate, showAll } from '../workspace/visibility.js';
import { OutlineList } from './outline-list.js';
import { Outline } from './outline.js';

/** A scene that keeps this share of its size when a model is closed needs no new framing. */
const ALIKE_SHARE = 0.8;

/** The panel that lists the nodes of the open models, to find, hide, isolate and frame them. */
export function mountOutliner({ stage, workspace }: Viewer): void {
  const panel = find(document, '#outliner');
  const search = find<HTMLInputElement>(panel, 'input');
  const button = (name: string): HTMLButtonElement => find(panel, `button.${name}`);
  const frame = (node: Object3D): void => stage.frame(workspace.boundsOf(node));
  const outline = new Outline(workspace);
  const list = new OutlineList(find(panel, '[role=tree]'), outline, workspace, frame);

  const refresh = (): void => {
    const { selection, models } = workspace;
    button('frame').disabled = button('isolate').disabled = selection === null;
    button('show-all').disabled = !workspace.root.getObjectByProperty('visible', false);
    button('remove').hidden = models.length < 2;
    button('remove').disabled = !models.some(({ root }) => root === selection);
    find(panel, '.placeholder').hidden = outline.rows.length > 0 || !search.value;
    list.draw();
  };

  search.oninput = () => {
    outline.setSearch(search.value);
    refresh();
  };
  button('frame').onclick = () => frame(workspace.selection!);
  button('show-all').onclick = () => showAll(workspace);
  button('isolate').onclick = () => {
    isolate(workspace, workspace.selection!);
    stage.frame();
  };
  button('remove').onclick = () => {
    const before = workspace.tree.bounds();
    workspace.setModels(workspace.models.filter(({ root }) => root !== workspace.selection));
    const after = workspace.tree.bounds();
    // Where the closed model lay over the rest, the view is still the one that the user chose.
    const isAlike = before && after && diagonalOf(after) > ALIKE_SHARE * diagonalOf(before);
    if (!isAlike || !toBox3(after).containsPoint(stage.orbit.target)) stage.frame();
  };

  workspace.on('models', () => {
    // A search would hide the model that has just been added.
    outline.setSearch((search.value = ''));
    outline.reload();
  });
  workspace.on('selection', () => workspace.selection && list.reveal(workspace.selection));
  workspace.on(['models', 'layout', 'selection'], refresh);
  refresh();
}
