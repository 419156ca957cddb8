import type { Box, Vec3 } from 'boxwood-bvh';
import { planeAxes } from 'boxwood-bvh/analysis';
import { Matrix4, Object3D, Vector3 } from 'three';
import type { TransformControls } from 'three/addons/controls/TransformControls.js';
import { cornersOf } from '../../../report/box-edges.js';
import { centreOf, diagonalOf } from '../../stage/boxes.js';
import { dragGizmo } from '../../stage/gizmo.js';
import { ACCENT, HOVERED, Stroke, sidesOfPolygon } from '../../stage/marks.js';
import type { Viewer } from '../../viewer.js';
import { keptSide, type Cut } from '../../workspace/cut.js';

/** How far the frame stands out from the models, as a share of their size. */
const FRAME_MARGIN = 0.03;

/** A frame that shows the cut's plane, and a gizmo that slides or turns it. */
export class PlaneHandle {
  private readonly handle = new Object3D();
  private readonly frame = new Stroke(ACCENT, 1.25);
  private readonly gizmo: TransformControls;

  constructor(
    private readonly viewer: Viewer,
    signal: AbortSignal,
  ) {
    this.frame.material.depthTest = true;
    viewer.stage.addOverlay(this.frame, signal);
    this.gizmo = dragGizmo(viewer.stage, this.handle, () => this.drag(), signal);
    this.gizmo.setSpace('local');
    // Its axes are not the model's, and red would be lost on the faces of the cut.
    this.gizmo.setColors('white', HOVERED, HOVERED, ACCENT);
    this.gizmo.showXY = this.gizmo.showYZ = this.gizmo.showXZ = false;
    this.setRotating(false);
  }

  get isRotating(): boolean {
    return this.gizmo.mode === 'rotate';
  }

  /** The handle's z is the plane's normal. */
  setRotating(isRotating: boolean): void {
    this.gizmo.setMode(isRotating ? 'rotate' : 'translate');
    this.gizmo.showX = this.gizmo.showY = isRotating;
    this.gizmo.showZ = !isRotating;
  }

  show(cut: Cut | null, bounds: Box | null): void {
    const { gizmo, handle, frame } = this;
    if (!cut || !bounds) {
      gizmo.detach();
      return frame.show([]);
    }
    const { right, up } = planeAxes(cut.normal, this.viewer.stage.camera.up.toArray());
    const [x, y] = [new Vector3(...right), new Vector3(...up)];
    const middle = keptSide(cut).projectPoint(centreOf(bounds), new Vector3());
    frame.show(sidesOfPolygon(frameAround(bounds, middle, x, y)));
    if (gizmo.dragging) return;
    handle.position.copy(middle);
    handle.setRotationFromMatrix(new Matrix4().makeBasis(x, y, x.clone().cross(y)));
    gizmo.attach(handle);
  }

  private drag(): void {
    const { workspace } = this.viewer;
    const { position, quaternion } = this.handle;
    // Sliding keeps the normal to the bit, so that a plane stays perpendicular to its axis.
    const normal = this.isRotating
      ? new Vector3(0, 0, 1).applyQuaternion(quaternion).toArray()
      : workspace.cut!.normal;
    workspace.setCut({ point: position.toArray(), normal });
  }
}

function frameAround(bounds: Box, middle: Vector3, x: Vector3, y: Vector3): Vec3[] {
  const offsets = cornersOf(bounds).map((corner) => new Vector3(...corner).sub(middle));
  const [width, height] = [x, y].map(
    (axis) =>
      Math.max(...offsets.map((offset) => offset.dot(axis))) + FRAME_MARGIN * diagonalOf(bounds),
  );
  const cornerAt = (across: number, along: number): Vec3 =>
    middle
      .clone()
      .addScaledVector(x, across * width)
      .addScaledVector(y, along * height)
      .toArray();
  return [cornerAt(-1, -1), cornerAt(1, -1), cornerAt(1, 1), cornerAt(-1, 1)];
}
