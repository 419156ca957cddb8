import type { Vec3 } from 'boxwood-bvh';
import { resolutionOf } from 'boxwood-bvh/analysis';
import { Object3D, Vector3 } from 'three';
import { centreOf, diagonalOf } from '../../stage/boxes.js';
import { dragGizmo } from '../../stage/gizmo.js';
import { Dot, MARKED, Stroke } from '../../stage/marks.js';
import { PrimitiveMark } from '../../stage/primitive-mark.js';
import type { Viewer } from '../../viewer.js';
import { find, fromMarkup } from '../../widgets/markup.js';
import { Readout, type ReadoutRow } from '../../widgets/readout.js';
import { VectorField } from '../../widgets/vector-field.js';
import { pickAt } from '../../workspace/pick-at.js';
import { sourceRows } from '../../workspace/source-rows.js';
import type { ActiveTool, ToolBehaviour } from '../tool.js';
import markup from './panel.html?raw';

/** A 3D cursor that shows the nearest point of whatever is visible. */
export function probeTool(viewer: Viewer): ToolBehaviour {
  const cursor = new Object3D();
  let isPlaced = false;
  viewer.workspace.on('replace', () => (isPlaced = false));
  return {
    activate(signal) {
      const place = (): void => {
        if (!isPlaced) cursor.position.copy(startingPlace(viewer));
        isPlaced = true;
      };
      place();
      viewer.workspace.on('models', place, signal);
      return activate(viewer, cursor, signal);
    },
  };
}

/** Beside the model's middle, up and to the right as the camera sees it. */
function startingPlace({ stage, workspace }: Viewer): Vector3 {
  const box = workspace.tree.bounds();
  if (!box) return stage.orbit.target;
  const aside = new Vector3(0.2, 0.2, 0.1).applyQuaternion(stage.camera.quaternion);
  return centreOf(box).addScaledVector(aside, diagonalOf(box));
}

function distanceRows({ workspace, units }: Viewer, point: Vec3, distance: number): ReadoutRow[] {
  // A click lands beside a slanted face by a rounding error, to one side or the other.
  const signed = distance > resolutionOf(workspace.tree) ? workspace.tree.signedDistance(point) : 0;
  const side = ['inside', 'on the surface', 'outside'][Math.sign(signed) + 1];
  return [
    ['Distance', units.length(signed === 0 ? 0 : distance)],
    ['Signed distance', `${units.length(signed)}, ${side}`],
  ];
}

function activate(viewer: Viewer, cursor: Object3D, signal: AbortSignal): ActiveTool {
  const { stage, workspace, units } = viewer;
  const panel = fromMarkup(markup);
  const closest = new Readout(find(panel, '.closest'));
  const source = new Readout(find(panel, '.source'));
  const field = new VectorField('Cursor', moveTo);
  find(panel, '.cursor').append(field.element);
  const primitive = stage.addOverlay(new PrimitiveMark(MARKED), signal);
  const line = stage.addOverlay(new Stroke(MARKED), signal);
  const dot = stage.addOverlay(new Dot(MARKED), signal);

  function moveTo(place: Vec3): void {
    cursor.position.fromArray(place);
    refresh();
  }

  function refresh(): void {
    const from = cursor.position.toArray();
    const hit = workspace.tree.closestPoint(from);
    const ends = hit ? [hit.point, from] : [];
    field.show(from, units.decimals);
    find(panel, '.placeholder').hidden = hit !== null;
    closest.show([
      ...(hit ? distanceRows(viewer, from, hit.distance) : []),
      hit !== null && ['Closest point', units.point(hit.point)],
    ]);
    source.show(hit ? sourceRows(viewer, hit.id, ends[0]) : []);
    primitive.show(hit ? workspace.tree.corners(hit.id) : []);
    line.show(ends);
    dot.show(ends.slice(0, 1));
    stage.requestDraw();
  }

  const gizmo = dragGizmo(stage, cursor, refresh, signal);
  workspace.on(['models', 'layout'], refresh, signal);
  units.on('change', refresh, signal);
  refresh();

  return {
    panel,
    click(pointer) {
      const hit = gizmo.dragging ? null : pickAt(viewer, pointer);
      const before = cursor.position.toArray();
      if (hit) moveTo(hit.point);
      return () => moveTo(before);
    },
  };
}
