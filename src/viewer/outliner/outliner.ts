import type { Object3D } from 'three';
import type { Viewer } from '../viewer.js';
import { find } from '../widgets/markup.js';
import { isolate, showAll } from '../workspace/visibility.js';
import { OutlineList } from './outline-list.js';
import { Outline } from './outline.js';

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
  button('remove').onclick = () =>
    workspace.setModels(workspace.models.filter(({ root }) => root !== workspace.selection));

  workspace.on('models', () => {
    outline.setSearch((search.value = ''));
    outline.reload();
  });
  workspace.on('selection', () => workspace.selection && list.reveal(workspace.selection));
  workspace.on(['models', 'layout', 'selection'], refresh);
  refresh();
}
