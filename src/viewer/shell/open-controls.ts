import { FORMAT_NAMES } from '../../models/index.js';
import { droppedFiles } from '../model/index.js';
import type { Tool } from '../tools/tool.js';
import type { Viewer } from '../viewer.js';
import { find, fromTemplate } from '../widgets/markup.js';
import type { Opener } from './opener.js';
import { SAMPLES } from './samples.js';
import type { Toolbox } from './toolbox.js';

/** The opener has shown the failure already. */
const alreadyShown = (): void => {};

/**
 * Connects the ways to open a model: the Open and Add buttons, a drop, the sample menu and
 * `?model=`.
 */
export function mountOpenControls({ messages }: Viewer, opener: Opener, toolbox: Toolbox): void {
  const showError = (error: unknown): void => messages.error(error, opener);

  async function giveTo(tool: Tool, files: File[]): Promise<void> {
    if (files.length > 0) messages.withdraw(tool.name);
    for (const file of files) {
      toolbox.choose(tool);
      await tool.files!.open(file).catch((error: unknown) => messages.error(error, tool.name));
    }
  }

  async function receive(files: File[], how: 'open' | 'add'): Promise<void> {
    const receiver = toolbox.tools.find((tool) => filesFor(tool, files).length === files.length);
    if (receiver && files.length > 0) return giveTo(receiver, files);
    if (!(await opener[how](files).catch(alreadyShown))) return;
    for (const tool of toolbox.tools) {
      await giveTo(tool, (await tool.files?.companions?.(filesFor(tool, files))) ?? []);
    }
  }

  // The pickers have no `accept` list, since iOS greys out every file whose type it does not know.
  for (const how of ['open', 'add'] as const) {
    const picker = find<HTMLInputElement>(document, `#${how}-picker`);
    picker.onchange = () => {
      if (picker.files?.length) receive([...picker.files], how).catch(showError);
      picker.value = '';
    };
    find(document, `#${how}`).onclick = () => picker.click();
  }

  watchDrops((transfer, how) => {
    droppedFiles(transfer)
      .then((files) => receive(files, how))
      .catch(showError);
  });
  fillSampleMenu(opener);

  openAddress(opener).catch(alreadyShown);
}

function filesFor(tool: Tool, files: File[]): File[] {
  const extensions = tool.files?.extensions ?? [];
  return files.filter(({ name }) => extensions.some((end) => name.toLowerCase().endsWith(end)));
}

/** Opens each `?model=` in turn, or else the first sample. */
async function openAddress(opener: Opener): Promise<void> {
  const urls = new URLSearchParams(location.search).getAll('model').filter(Boolean);
  await (urls.length > 0 ? opener.openEach(urls) : opener.open(SAMPLES[0].url, SAMPLES[0]));
}

function watchDrops(onDrop: (transfer: DataTransfer, how: 'open' | 'add') => void): void {
  const overlay = find(document, '#drop-overlay');
  find(overlay, '#format-names').textContent = FORMAT_NAMES;
  const hasFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes('Files');
  addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    overlay.hidden = false;
  });
  overlay.ondragleave = () => (overlay.hidden = true);
  addEventListener('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    overlay.hidden = true;
    onDrop(event.dataTransfer!, event.shiftKey ? 'add' : 'open');
  });
}

function fillSampleMenu(opener: Opener): void {
  const menu = find(document, '#sample-menu');
  for (const sample of SAMPLES) {
    const item = fromTemplate(find(document, '#sample-template'));
    find(item, 'strong').textContent = sample.title;
    find(item, 'span').textContent = sample.about;
    item.onclick = () => {
      menu.hidePopover();
      opener.open(sample.url, sample).catch(alreadyShown);
    };
    menu.append(item);
  }
}
