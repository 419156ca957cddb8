import type { Object3D } from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import type { Stage } from './stage.js';

/** The arrows are always as large as three.js makes them in a view this many pixels high. */
const FULL_SIZE_HEIGHT = 560;

/** Arrows by which the user drags `handle`, until `signal` aborts. The camera holds still. */
export function dragGizmo(
  stage: Stage,
  handle: Object3D,
  onDrag: () => void,
  signal: AbortSignal,
): TransformControls {
  const gizmo = new TransformControls(stage.camera, stage.canvas);
  gizmo.setColors('#f0736a', '#8fd16a', '#6aa9f0', '#ffffff');
  gizmo.attach(stage.addOverlay(handle, signal));
  stage.addOverlay(gizmo.getHelper(), signal);

  gizmo.addEventListener('change', () => stage.requestDraw());
  gizmo.addEventListener('objectChange', onDrag);
  gizmo.addEventListener('dragging-changed', () => (stage.orbit.enabled = !gizmo.dragging));
  const followView = (): void => {
    gizmo.camera = stage.camera;
    gizmo.setSize(FULL_SIZE_HEIGHT / stage.canvas.clientHeight);
  };
  stage.on('camera', followView, signal);
  followView();
  signal.addEventListener('abort', () => {
    gizmo.disconnect();
    stage.orbit.enabled = true;
  });
  return gizmo;
}
