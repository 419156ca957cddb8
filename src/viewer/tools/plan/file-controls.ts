import { download } from '../../widgets/download.js';
import { formatCount } from '../../../text/format-number.js';
import { find } from '../../widgets/markup.js';
import { exportView } from './export-view.js';
import type { ModelAnnotations } from './model-annotations.js';
import type { PlanLayers } from './plan-layers.js';

/** The tool's name, which is also the topic of a failure with a file that was dropped or opened. */
const IMPORT_TOPIC = 'Plan';

/** Whether the annotations are safe, and the ways in and out for them and for the view. */
export function mountFileControls(panel: HTMLElement, layers: PlanLayers): void {
  const { modelAnnotations, viewer } = layers.plan;
  const { messages } = viewer;
  const picker = find<HTMLInputElement>(panel, '[type=file]');
  picker.onchange = () => {
    const [file] = picker.files!;
    messages.withdraw(IMPORT_TOPIC);
    if (file)
      modelAnnotations.import(file).catch((error: unknown) => messages.error(error, IMPORT_TOPIC));
    picker.value = '';
  };
  find(panel, '.import').onclick = () => picker.click();
  find(panel, '.export').onclick = () => modelAnnotations.export();
  find(panel, '.unreadable button').onclick = () =>
    download(modelAnnotations.fileName('unreadable.json'), modelAnnotations.unreadable!.text);

  for (const type of ['png', 'svg'] as const) {
    find(panel, `.${type}`).onclick = () => exportView(type, layers);
  }

  function refresh(): void {
    const { annotations, problem, unreadable } = modelAnnotations;
    const saved = find(panel, '.saved');
    saved.textContent = problem ?? savedNote(modelAnnotations);
    saved.classList.toggle('warning', problem !== null);
    find<HTMLButtonElement>(panel, '.export').disabled = annotations.size === 0;
    find(panel, '.unreadable').hidden = !unreadable;
    find(panel, '.unreadable p').textContent =
      unreadable &&
      `Annotations stored earlier cannot be read. ${unreadable.reason}. That copy is left as it is, and new ones are saved beside it.`;
  }
  modelAnnotations.on(['open', 'change'], refresh, layers.signal);
  refresh();
}

function savedNote({ annotations: { size: count }, isPersistent }: ModelAnnotations): string {
  if (count === 0) return 'Annotations are saved in this browser.';
  const saved = `${formatCount(count)} ${count === 1 ? 'annotation' : 'annotations'}, saved in this browser.`;
  return isPersistent === false
    ? `${saved} Browsers can clear their storage, so export a copy.`
    : saved;
}
