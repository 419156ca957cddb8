import type { Drawable } from 'boxwood-bvh/three';
import { InstancedMesh, SkinnedMesh, Texture, type Object3D } from 'three';

export function drawablesUnder(root: Object3D): Drawable[] {
  const drawables: Drawable[] = [];
  root.traverse((object) => {
    if ('geometry' in object) drawables.push(object as Drawable);
  });
  return drawables;
}

/** Returns a function that frees what is under `root` now, even if materials are swapped later. */
export function disposerOf(root: Object3D): () => void {
  const resources = new Set<{ dispose(): void }>();
  for (const object of drawablesUnder(root)) {
    resources.add(object.geometry);
    const materials = [object.material].flat();
    if (object instanceof InstancedMesh) resources.add(object);
    if (object instanceof SkinnedMesh) resources.add(object.skeleton);
    for (const material of materials) {
      if (resources.has(material)) continue;
      resources.add(material);
      for (const value of Object.values(material)) {
        if (value instanceof Texture) resources.add(value);
      }
    }
  }
  return () => {
    for (const resource of resources) {
      resource.dispose();
      if (resource instanceof Texture) (resource.image as Partial<ImageBitmap> | null)?.close?.();
    }
  };
}

/** The size of the vertex and index arrays under `root`, each counted once. */
export function countGeometryBytes(root: Object3D): number {
  const arrays = drawablesUnder(root).flatMap((object) => {
    const { attributes, morphAttributes, index } = object.geometry;
    const matrices = object instanceof InstancedMesh ? object.instanceMatrix : null;
    const all = [...Object.values(attributes), ...Object.values(morphAttributes).flat()];
    return [...all, index, matrices].map((attribute) => attribute?.array);
  });
  return [...new Set(arrays)].reduce((sum, array) => sum + (array?.byteLength ?? 0), 0);
}
