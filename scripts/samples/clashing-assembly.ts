import { BoxGeometry, CylinderGeometry, Group, Mesh } from 'three';
import { OBJExporter } from 'three/addons/exporters/OBJExporter.js';

/** An OBJ file of a plate with a bracket and a pin sunk into it, and a block that is only seated. */
export function clashingAssembly(): string {
  const parts = {
    Plate: new BoxGeometry(100, 6, 60).translate(0, -3, 0),
    Bracket: new BoxGeometry(36, 24, 12).translate(-18, 12 - 2, 0),
    Pin: new CylinderGeometry(4, 4, 20).translate(14, 10 - 0.3, 12),
    Block: new BoxGeometry(16, 10, 20).translate(32, 5, -10),
  };
  const meshes = Object.entries(parts).map(([name, shape]) =>
    Object.assign(new Mesh(shape), { name }),
  );
  return new OBJExporter().parse(new Group().add(...meshes));
}
