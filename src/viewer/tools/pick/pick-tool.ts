import type { Vec3 } from 'boxwood-bvh';
import { Vector3 } from 'three';
import { Dot, HOVERED, MARKED, Stroke } from '../../stage/marks.js';
import { PrimitiveMark } from '../../stage/primitive-mark.js';
import type { Viewer } from '../../viewer.js';
import { formatCount, formatVector } from '../../../text/format-number.js';
import { find, fromMarkup } from '../../widgets/markup.js';
import { Readout } from '../../widgets/readout.js';
import { isWithin } from '../../workspace/ancestors.js';
import { faceNormal, pickAt, type PickHit } from '../../workspace/pick-at.js';
import { sourceRows } from '../../workspace/source-rows.js';
import type { ActiveTool, ToolBehaviour } from '../tool.js';
import markup from './panel.html?raw';
import { PinnedHit } from './pinned-hit.js';

/** The length of the normal on the screen, in CSS pixels. */
const NORMAL_LENGTH = 48;

interface State {
  pinned: PinnedHit | null;
}

/** Highlights what is under the pointer, and pins all that is known of it on a click. */
export function pickTool(viewer: Viewer): ToolBehaviour {
  const { workspace } = viewer;
  const state: State = { pinned: null };
  workspace.on('close', () => {
    if (!isWithin(state.pinned?.part.object ?? null, workspace.root)) state.pinned = null;
  });
  return { activate: (signal) => activate(viewer, state, signal) };
}

function activate(viewer: Viewer, state: State, signal: AbortSignal): ActiveTool {
  const { stage, workspace, units } = viewer;
  const panel = fromMarkup(markup);
  const showRows = hitReadouts(viewer, panel);
  const showMarks = hitMarks(viewer, signal);
  const hoverMark = stage.addOverlay(new PrimitiveMark(HOVERED), signal);
  let hovered: PickHit | null = null;
  let shown: PickHit | null = null;

  const hover = (hit: PickHit | null): void => {
    if (hit?.id === hovered?.id) return;
    hovered = hit;
    hoverMark.show(hit?.corners);
    stage.requestDraw();
  };
  const refresh = (): void => {
    shown = state.pinned?.current() ?? null;
    hover(null);
    showRows(shown);
    showMarks(shown);
  };
  const pin = (pinned: PinnedHit | null): void => {
    state.pinned = pinned;
    refresh();
  };
  workspace.on(['close', 'models', 'layout', 'cut'], refresh, signal);
  units.on('change', refresh, signal);
  stage.on('camera', () => showMarks(shown), signal);
  refresh();

  return {
    panel,
    pointerMove: (pointer) => hover(pickAt(viewer, pointer)),
    pointerLeave: () => hover(null),
    click(pointer) {
      const [before, hit] = [state.pinned, pickAt(viewer, pointer)];
      pin(hit && new PinnedHit(workspace, hit));
      return () => pin(before);
    },
    shortcuts: [{ keys: ['Esc'], description: 'Unpin the hit', run: () => pin(null) }],
  };
}

/** Returns a function that marks a hit in the scene: its primitive, point and normal. */
function hitMarks(
  { stage, workspace }: Viewer,
  signal: AbortSignal,
): (hit: PickHit | null) => void {
  const primitive = stage.addOverlay(new PrimitiveMark(MARKED), signal);
  const dot = stage.addOverlay(new Dot(MARKED, 10), signal);
  const normal = stage.addOverlay(new Stroke(MARKED), signal);
  const tipOf = ({ id, point }: PickHit): Vec3 => {
    const length = NORMAL_LENGTH * stage.pixelSize(point);
    return new Vector3(...point).addScaledVector(faceNormal(workspace, id), length).toArray();
  };
  return (hit) => {
    primitive.show(hit?.corners);
    dot.show(hit ? [hit.point] : []);
    normal.show(hit?.corners.length === 3 ? [hit.point, tipOf(hit)] : []);
    stage.requestDraw();
  };
}

/** Returns a function that writes a hit into the panel. */
function hitReadouts(viewer: Viewer, panel: HTMLElement): (hit: PickHit | null) => void {
  const readouts = ['.hit', '.source', '.work'].map((group) => new Readout(find(panel, group)));
  const [place, source, work] = readouts;
  return (hit) => {
    find(panel, '.placeholder').hidden = hit !== null;
    if (!hit) return readouts.forEach((readout) => readout.show([]));
    const { id, point, corners, barycentric, counts } = hit;
    const isTriangle = corners.length === 3;
    place.show([
      ['Point', viewer.units.point(point)],
      isTriangle && ['Normal', formatVector(faceNormal(viewer.workspace, id).toArray())],
      corners.length > 1 && ['Barycentrics', formatVector(barycentric.slice(0, corners.length), 3)],
    ]);
    source.show(sourceRows(viewer, id, point));
    work.show([
      ['Nodes tested', formatCount(counts.nodes)],
      [isTriangle ? 'Triangles tested' : 'Primitives tested', formatCount(counts.primitives)],
    ]);
  };
}
