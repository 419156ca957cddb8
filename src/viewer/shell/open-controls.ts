import { droppedFiles, FILE_PICKER_TYPES } from '../model/index.js';
import type { Viewer } from '../viewer.js';
import { find, fromTemplate } from '../widgets/markup.js';
import type { Opener } from './opener.js';
import { SAMPLES } from './samples.js';
import type { Toolbox } from './toolbox.js';

/** The opener has shown the failure already. */
const alreadyShown = (): void => {};

/** The ways in for a user: the Open and Add buttons, a drop, the sample menu and `?model=`. */
export function mountOpenControls({ messages }: Viewer, opener: Opener, toolbox: Toolbox): void {
  const receive = (files: File[], how: 'open' | 'add'): void => {
    const lone = files.length === 1 ? files[0].name.toLowerCase() : '';
    const taker = toolbox.tools.find((tool) =>
      tool.files?.extensions.some((extension) => lone.endsWith(extension)),
    );
    if (!taker) return void opener[how](files).catch(alreadyShown);
    toolbox.choose(taker);
    taker.files!.open(files[0]).catch((error: unknown) => messages.error(error));
  };

  const toolTypes = toolbox.tools.flatMap((tool) => tool.files?.extensions ?? []);
  for (const how of ['open', 'add'] as const) {
    const picker = find<HTMLInputElement>(document, `#${how}-picker`);
    picker.accept = [FILE_PICKER_TYPES, ...toolTypes].join();
    picker.onchange = () => {
      if (picker.files?.length) receive([...picker.files], how);
      picker.value = '';
    };
    find(document, `#${how}`).onclick = () => picker.click();
  }

  watchDrops((transfer, how) => {
    droppedFiles(transfer).then(
      (files) => receive(files, how),
      (error: unknown) => messages.error(error),
    );
  });
  fillSampleMenu(opener);

  openAddress(opener).catch(alreadyShown);
}

/** Opens each `?model=` in turn, or else the first sample. */
async function openAddress(opener: Opener): Promise<void> {
  const [first, ...others] = new URLSearchParams(location.search).getAll('model').filter(Boolean);
  await (first ? opener.open(first) : opener.open(SAMPLES[0].url, SAMPLES[0]));
  for (const url of others) await opener.add(url);
}

function watchDrops(onDrop: (transfer: DataTransfer, how: 'open' | 'add') => void): void {
  const veil = find(document, '#drop-veil');
  const hasFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes('Files');
  addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    veil.hidden = false;
  });
  veil.ondragleave = () => (veil.hidden = true);
  addEventListener('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    veil.hidden = true;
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
