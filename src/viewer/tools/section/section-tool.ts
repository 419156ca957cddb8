import type { Vec3 } from 'boxwood-bvh';
import {
  planeAxes,
  sectionToDxf,
  sectionToSvg,
  type LengthUnit,
  type Section,
} from 'boxwood-bvh/analysis';
import { Vector3 } from 'three';
import { boxAround, centreOf } from '../../stage/boxes.js';
import { hullPoints } from '../../stage/hull-points.js';
import type { Viewer } from '../../viewer.js';
import { bindChoice } from '../../widgets/choice.js';
import { download, exportName } from '../../widgets/download.js';
import { formatCount, formatVector } from '../../../text/format-number.js';
import { find, fromMarkup } from '../../widgets/markup.js';
import { Readout, type ReadoutRow } from '../../widgets/readout.js';
import { Slider } from '../../widgets/slider.js';
import { VectorField } from '../../widgets/vector-field.js';
import { keptSide } from '../../workspace/cut.js';
import { sectionOf } from '../../workspace/section-of.js';
import type { ActiveTool } from '../tool.js';
import { axisOf, drawingAxes, movedTo, nearestAxis, positionOf, spanOf } from './cut-position.js';
import markup from './panel.html?raw';
import { PlaneHandle } from './plane-handle.js';

/** Sets the workspace's cut, which every other view respects until it is removed. */
export function activateSection(signal: AbortSignal, viewer: Viewer): ActiveTool {
  const { stage, workspace, units } = viewer;
  const panel = fromMarkup(markup);
  const handle = new PlaneHandle(viewer, signal);
  const readout = new Readout(find(panel, '.summary'));
  const slider = new Slider('Position', (position) =>
    workspace.setCut(movedTo(workspace.cut!, position)),
  );
  find(panel, '.plane').append(slider.element);
  const normalField = new VectorField('Normal', (normal) => {
    if (new Vector3(...normal).lengthSq() > 0) workspace.setCut({ ...workspace.cut!, normal });
  });
  find(panel, '.normal').append(normalField.element);
  const showAxis = bindChoice(find(panel, '.axes'), (axis) => cutAcrossAxis(viewer, Number(axis)));
  let bounds = workspace.tree.bounds();

  function refresh(): void {
    const { cut } = workspace;
    const section = sectionOf(workspace);
    showAxis(String(cut && axisOf(cut)));
    for (const control of panel.querySelectorAll('.row button, input')) {
      const isEmptyExport = control.closest('.exports') !== null && !section?.loops.length;
      control.toggleAttribute('disabled', !cut || isEmptyExport);
    }
    find(panel, '.placeholder').hidden = cut !== null;
    find(panel, '.unit').hidden = units.label !== '';
    if (cut && bounds) slider.show(positionOf(cut), ...spanOf(cut, bounds), units.decimals);
    if (cut) normalField.show(cut.normal, 4);
    readout.show(section ? rowsOf(viewer, section) : []);
    handle.show(cut, bounds);
    stage.requestDraw();
  }

  function start(): void {
    if (workspace.cut) return;
    if (workspace.proposedCut) workspace.setCut(workspace.proposedCut);
    else cutAcrossAxis(viewer, nearestAxis(stage.rig.backwards().toArray()));
  }

  find(panel, '.flip').onclick = () => {
    const { point, normal } = workspace.cut!;
    workspace.setCut({ point, normal: new Vector3(...normal).negate().toArray() });
  };
  find(panel, '.turn').onclick = () => {
    handle.setRotating(!handle.isRotating);
    find(panel, '.turn').ariaPressed = String(handle.isRotating);
    find(panel, '.normal').hidden = !handle.isRotating;
  };
  find(panel, '.face').onclick = () => lookAtCut(viewer);
  find(panel, '.svg').onclick = () => exportDrawing(viewer, 'svg');
  find(panel, '.dxf').onclick = () => exportDrawing(viewer, 'dxf');

  start();
  workspace.on(['models', 'layout'], () => (bounds = workspace.tree.bounds()), signal);
  workspace.on(['cut', 'models', 'layout'], refresh, signal);
  units.on('change', refresh, signal);
  refresh();
  return { panel };
}

/** Cuts through the middle, removing the camera's side. Axis 3 means the viewing direction. */
function cutAcrossAxis(viewer: Viewer, axis: number): void {
  const bounds = viewer.workspace.tree.bounds();
  if (!bounds) return;
  const toCamera = viewer.stage.rig.backwards();
  const normal =
    axis > 2
      ? toCamera
      : new Vector3().setComponent(axis, toCamera.getComponent(axis) < 0 ? -1 : 1);
  viewer.workspace.setCut({ point: centreOf(bounds).toArray(), normal: normal.toArray() });
}

/** Frames all that the cut keeps, about the middle of the plane. */
function lookAtCut({ stage, workspace }: Viewer): void {
  const cut = workspace.cut!;
  const { up } = planeAxes(cut.normal, stage.camera.up.toArray());
  // From straight above, an orbit could not tell which way is up.
  const lean = new Vector3(...up).multiplyScalar(-1e-4);
  stage.rig.lookFromDirection(new Vector3(...cut.normal).normalize().add(lean));

  const plane = keptSide(cut);
  const onPlane = (point: Vec3): Vec3 =>
    plane.projectPoint(new Vector3(...point), new Vector3()).toArray();
  const kept = [
    ...sectionOf(workspace)!.loops.flatMap((loop) => loop.points),
    ...hullPoints(workspace.tree).filter((at) => plane.distanceToPoint(new Vector3(...at)) >= 0),
  ];
  if (kept.length > 0) stage.framePoints(boxAround(kept.map(onPlane)), kept);
  else stage.frame();
}

function exportDrawing({ stage, workspace, units }: Viewer, format: 'svg' | 'dxf'): void {
  const [cut, upward] = [workspace.cut!, stage.camera.up.toArray()];
  // An SVG is a picture of what the user sees, and a DXF is laid over the model's other drawings.
  const axes = format === 'svg' ? planeAxes(cut.normal, upward) : drawingAxes(cut, upward);
  const write = format === 'svg' ? sectionToSvg : sectionToDxf;
  const text = write(sectionOf(workspace)!, axes, (units.label as LengthUnit) || undefined);
  download(exportName(workspace.models[0].name, `section.${format}`), text);
}

function rowsOf({ units, workspace }: Viewer, { loops, area, perimeter }: Section): ReadoutRow[] {
  const holes = loops.filter(({ holeIn }) => holeIn !== null).length;
  const chains = loops.filter(({ closed }) => !closed).length;
  const bridged = loops.reduce((sum, loop) => sum + loop.bridged, 0);
  const normal = new Vector3(...workspace.cut!.normal).normalize().toArray();
  return [
    ['Area', units.area(area)],
    ['Perimeter', units.length(perimeter)],
    ['Outlines', formatCount(loops.length - holes - chains)],
    ['Holes', formatCount(holes)],
    bridged > 0 && ['Gaps bridged', units.length(bridged)],
    chains > 0 && ['Open chains', `${formatCount(chains)}, not filled`],
    axisOf(workspace.cut!) < 0 && ['Normal', formatVector(normal, 3)],
  ];
}
