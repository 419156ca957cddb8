import {
  BackSide,
  DoubleSide,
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
const overrides = new Map<string, Material>();

const backs = new MeshLambertMaterial({
  color: '#4a2f4f',
  flatShading: true,
  side: BackSide,
  fog: false,
  polygonOffset: true,
  polygonOffsetUnits: -2,
});
const nothing = new MeshBasicMaterial({ visible: false });

/** Calls `draw` for each pass of a shading. */
export function drawShaded(root: Object3D, shading: Shading, draw: () => void): void {
  if (shading === 'Shaded') return draw();
  PASSES[shading].forEach((make, pass) =>
    drawWith(root, draw, (mesh, { side }) => {
      const isFlat = !mesh.geometry.hasAttribute('normal');
      const key = `${shading} ${pass} ${side} ${isFlat}`;
      if (!overrides.has(key))
        overrides.set(key, Object.assign(make(isFlat), { side, fog: false }));
      return overrides.get(key)!;
    }),
  );
}

/**
 * Calls `draw` to darken the backs of faces that are drawn on both sides. Otherwise the far wall that
 * shows through a hole is lit just like the surface around the hole.
 */
export function drawBackFaces(root: Object3D, draw: () => void): void {
  drawWith(root, draw, (_, { side, transparent, alphaTest }) =>
    side === DoubleSide && !transparent && alphaTest === 0 ? backs : nothing,
  );
}

/** Overrides the materials only during `draw`, so that tools always see the file's own. */
function drawWith(
  root: Object3D,
  draw: () => void,
  overrideFor: (mesh: Mesh, own: Material) => Material,
): void {
  const originals = new Map<Mesh, Material | Material[]>();
  root.traverseVisible((object) => {
    if (object instanceof Mesh) originals.set(object as Mesh, (object as Mesh).material);
  });
  try {
    for (const [mesh, own] of originals) mesh.material = overrideFor(mesh, [own].flat()[0]);
    draw();
  } finally {
    for (const [mesh, own] of originals) mesh.material = own;
  }
}
