import { LENGTH_UNITS, unitFactor, type LengthUnit } from 'boxwood-bvh/analysis';
import type { Model } from '../model/index.js';
import type { Viewer } from '../viewer.js';
import { find, fromTemplate } from '../widgets/markup.js';
import type { FileSettings, Opener } from './opener.js';

/** The unit and the chord error of each open file. Changing one reads that file again. */
export function mountFileSettings({ workspace }: Viewer, opener: Opener): void {
  const section = find(document, '#file-settings');

  function rowOf(model: Model): HTMLElement {
    const row = fromTemplate(find(document, '#file-settings-template'));
    const settings = opener.settingsOf(model);
    // The opener shows a failure, and the controls then return to what is still open.
    const change = (changed: FileSettings): void =>
      void opener.reopen(model, changed).catch(refresh);
    find(row, 'legend').textContent = model.name;

    const unit = find<HTMLSelectElement>(row, 'select');
    unit.append(...LENGTH_UNITS.map((name) => new Option(name)));
    unit.value = model.statedUnit ?? settings.unit ?? '';
    unit.disabled = model.statedUnit !== undefined;
    unit.onchange = () => change({ unit: (unit.value as LengthUnit) || undefined });

    const chordError = find<HTMLInputElement>(row, 'input');
    chordError.closest('label')!.hidden = model.chordError === undefined;
    if (model.chordError !== undefined) {
      const millimetres = model.chordError * unitFactor(model.unit!, 'mm');
      chordError.value = String(Number(millimetres.toPrecision(12)));
    }
    chordError.onchange = () => {
      const value = Number(chordError.value.replace(',', '.'));
      chordError.ariaInvalid = String(!(value > 0));
      if (value > 0) change({ chordError: value });
    };
    return row;
  }

  function refresh(): void {
    const { models } = workspace;
    section.hidden = models.length < 2 && models[0]?.chordError === undefined;
    find(section, 'div').replaceChildren(...(section.hidden ? [] : models.map(rowOf)));
  }
  workspace.on('models', refresh);
}
