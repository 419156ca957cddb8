import type { Object3D } from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import type { Stage } from './stage.js';

/** Arrows by which the user drags `handle`, until `signal` aborts. The camera holds still. */
export function dragGizmo(
  stage: Stage,
  handle: Object3D,
  onDrag: () => void,
  signal: AbortSignal,
): TransformControls {
  const gizmo = new TransformControls(stage.camera, stage.canvas);
  gizmo.setColors('#f0736a', '#8fd16a', '#6aa9f0', '#ffffff');
  gizmo.setSize(0.7);
  gizmo.attach(stage.addOverlay(handle, signal));
  stage.addOverlay(gizmo.getHelper(), signal);

  gizmo.addEventListener('change', () => stage.requestDraw());
  gizmo.addEventListener('objectChange', onDrag);
  gizmo.addEventListener('dragging-changed', () => (stage.orbit.enabled = !gizmo.dragging));
  stage.on('camera', () => (gizmo.camera = stage.camera), signal);
  signal.addEventListener('abort', () => {
    gizmo.disconnect();
    stage.orbit.enabled = true;
  });
  return gizmo;
}
