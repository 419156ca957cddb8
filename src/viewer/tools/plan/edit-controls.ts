import { MathUtils } from 'three';
import { bindChoice } from '../../widgets/choice.js';
import { formatCount, formatFixed } from '../../../text/format-number.js';
import { find } from '../../widgets/markup.js';
import { NumberField } from '../../widgets/number-field.js';
import type { EditMode, Editor } from './editor.js';
import { rectangleAngle } from './shapes.js';

const HINTS: Record<EditMode, string> = {
  select: 'Click an annotation to select it.',
  marquee: 'Drag across the annotations to select.',
  pin: 'Click where the pin goes.',
  dimension: 'Drag or click twice. Ends snap to outlines.',
  rectangle: 'Drag or click twice. The green grip turns it.',
};

/** The modes, the fields of the selected annotation, and the history's buttons. */
export function mountEditControls(panel: HTMLElement, editor: Editor, view: HTMLElement): void {
  const showMode = bindChoice<EditMode>(find(panel, '.modes'), (mode) => {
    editor.setMode(mode);
    view.focus();
  });
  const text = find<HTMLInputElement>(panel, '.text');
  const angle = find<HTMLInputElement>(panel, '.angle input');
  const [undo, redo, remove] = ['.undo', '.redo', '.delete'].map((name) =>
    find<HTMLButtonElement>(panel, name),
  );
  undo.onclick = () => editor.annotations.undo();
  redo.onclick = () => editor.annotations.redo();
  remove.onclick = () => editor.deleteSelection();

  // Each keystroke is saved, but all the typing until the field loses the focus is one undo step.
  let gesture = Symbol();
  for (const field of [text, angle]) {
    field.onfocus = () => (gesture = Symbol());
    field.onkeydown = ({ key, isComposing }) => {
      if (!isComposing && key === 'Enter') view.focus();
    };
  }
  text.oninput = () => editor.annotations.put([{ ...editor.only!, text: text.value }], gesture);
  const angleField = new NumberField(angle, (degrees) =>
    editor.rotate(() => MathUtils.degToRad(degrees % 360), gesture),
  );

  function refresh(): void {
    const { only, mode, selected, annotations } = editor;
    const hasFields = only !== undefined && mode === 'select';
    const hasSeveral = selected.size > 1 && mode === 'select';
    showMode(mode);
    find(panel, '.how').hidden = hasFields;
    find(panel, '.how').textContent = hasSeveral
      ? `${formatCount(selected.size)} selected.`
      : HINTS[mode];
    find(panel, '.fields').hidden = !hasFields;
    find(panel, '.angle').hidden = only?.type !== 'rectangle';
    undo.disabled = !annotations.canUndo;
    redo.disabled = !annotations.canRedo;
    remove.disabled = selected.size === 0;
    // The field would drop the line breaks of imported text, and join the words around them.
    const line = only?.text.replace(/[\r\n]+/g, ' ') ?? '';
    if (text.value !== line) text.value = line;
    if (only?.type !== 'rectangle') return;
    angleField.show(formatFixed(MathUtils.radToDeg(rectangleAngle(editor.placesOf(only))), 1));
  }
  editor.on('change', refresh);
  editor.on('text', () => text.focus());
  refresh();
}
