import {
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshNormalMaterial,
  type Material,
  type Object3D,
} from 'three';

export type Shading = 'Shaded' | 'Wireframe' | 'Normals';

type MakeMaterial = (flatShading: boolean) => Material;

/** Pushed back, so that the wires on it show. */
const solid: MakeMaterial = () =>
  new MeshLambertMaterial({
    color: '#4b555b',
    flatShading: true,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
  });
const wires: MakeMaterial = () =>
  new MeshBasicMaterial({ color: '#dbe7e0', wireframe: true, transparent: true, opacity: 0.3 });
const normals: MakeMaterial = (flatShading) => new MeshNormalMaterial({ flatShading });

const PASSES = { Wireframe: [solid, wires], Normals: [normals] };
const standIns = new Map<string, Material>();

/**
 * Calls `draw` for each pass of a shading. Meshes wear the pass's material only during that call,
 * so that tools always find the file's own.
 */
export function drawShaded(root: Object3D, shading: Shading, draw: () => void): void {
  if (shading === 'Shaded') return draw();
  const originals = new Map<Mesh, Material | Material[]>();
  root.traverseVisible((object) => {
    if (object instanceof Mesh) originals.set(object as Mesh, (object as Mesh).material);
  });
  try {
    PASSES[shading].forEach((make, pass) => {
      for (const [mesh, original] of originals) {
        const { side } = [original].flat()[0];
        const isFlat = !mesh.geometry.hasAttribute('normal');
        const key = `${shading} ${pass} ${side} ${isFlat}`;
        if (!standIns.has(key))
          standIns.set(key, Object.assign(make(isFlat), { side, fog: false }));
        mesh.material = standIns.get(key)!;
      }
      draw();
    });
  } finally {
    for (const [mesh, original] of originals) mesh.material = original;
  }
}
