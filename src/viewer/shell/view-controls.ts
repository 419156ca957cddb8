import { Vector3 } from 'three';
import type { Stage } from '../stage/stage.js';
import type { Viewer } from '../viewer.js';
import { find } from '../widgets/markup.js';
import type { UnitAndUpAxis } from './unit-and-up-axis.js';

/** The radius of the axes in the corner, in the units of their SVG. */
const AXIS_LENGTH = 20;
const LABEL_RADIUS = 27;

/** The bar under the view, the axes beside it, and the buttons that fold the panels. */
export function mountViewControls(
  { stage, workspace, units }: Viewer,
  unitAndUpAxis: UnitAndUpAxis,
): void {
  const up = find(document, '#up-axis');
  const orthographic = find(document, '#orthographic');
  const uncut = find(document, '#uncut');
  const unit = find<HTMLSelectElement>(document, '#unit');

  find(document, '#frame').onclick = () =>
    stage.frame(workspace.selection ? workspace.boundsOf(workspace.selection) : undefined);
  up.onclick = () => unitAndUpAxis.chooseUp(stage.up === 'y' ? 'z' : 'y');
  orthographic.onclick = () => stage.rig.setOrthographic(!stage.rig.isOrthographic);
  uncut.onclick = () => workspace.setCut(null);
  unit.onchange = () => unitAndUpAxis.chooseUnit(unit.value);

  stage.on('up', () => (up.textContent = `${stage.up.toUpperCase()} up`));
  stage.on('camera', () => {
    orthographic.ariaPressed = String(stage.rig.isOrthographic);
    pointAxes(stage);
  });
  workspace.on('cut', () => (uncut.hidden = !workspace.cut));
  units.on('change', () => {
    unit.value = units.label;
    // Another label on lengths whose unit is known would make every figure wrong.
    unit.disabled = workspace.models.some((model) => model.unit);
  });

  foldWith('#outliner-toggle', matchMedia('(min-width: 1200px)').matches);
  foldWith('#panel-toggle', true);
}

/** Makes a button show and hide the element that it controls. */
function foldWith(selector: string, isOpenAtFirst: boolean): void {
  const button = find(document, selector);
  const panel = find(document, `#${button.getAttribute('aria-controls')}`);
  const setOpen = (isOpen: boolean): void => {
    button.ariaExpanded = String(isOpen);
    panel.hidden = !isOpen;
  };
  button.onclick = () => setOpen(button.ariaExpanded !== 'true');
  setOpen(isOpenAtFirst);
}

function pointAxes({ camera }: Stage): void {
  document.querySelectorAll('#axes g').forEach((group, axis) => {
    const direction = new Vector3().setComponent(axis, 1);
    const { x, y } = direction.transformDirection(camera.matrixWorldInverse);
    find(group, 'path').setAttribute('d', `M0 0L${x * AXIS_LENGTH} ${-y * AXIS_LENGTH}`);
    const place = `translate(${x * LABEL_RADIUS} ${-y * LABEL_RADIUS})`;
    find(group, 'text').setAttribute('transform', place);
  });
}
