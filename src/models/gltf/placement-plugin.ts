import {
  Matrix4,
  Quaternion,
  Vector3,
  type BufferAttribute,
  type Group,
  type Object3D,
} from 'three';
import type { GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { TRIANGLES_MODE, type GltfJson } from './gltf-json.js';
import { instancesAsObjects, setFixedMatrix } from './place-objects.js';

/**
 * Places nodes as the file does where GLTFLoader does not. It distorts a matrix that shears or
 * flattens, ignores the GPU instancing of lines and points, and has mirrored instances drawn inside
 * out. Such instances become objects of their own.
 */
export class PlacementPlugin implements GLTFLoaderPlugin {
  readonly name = 'BOXWOOD_placement';
  private readonly instanceMatrices = new Map<number, Matrix4[]>();

  constructor(private readonly parser: GLTFParser) {}

  async loadNode(index: number): Promise<Object3D> {
    await this.replaceInstancing(index);
    const object = await this.parser.loadNode(index);
    const { matrix } = (this.parser.json as GltfJson).nodes![index];
    if (matrix) setFixedMatrix(object, new Matrix4().fromArray(matrix));
    return object;
  }

  createNodeMesh(index: number): Promise<Group> | null {
    const matrices = this.instanceMatrices.get(index);
    if (!matrices) return null;
    return this.parser
      .createNodeMesh(index)
      .then((original) => instancesAsObjects(original, matrices));
  }

  private async replaceInstancing(index: number): Promise<void> {
    const { nodes = [], meshes = [] } = this.parser.json as GltfJson;
    const { mesh, extensions } = nodes[index];
    if (mesh === undefined || !extensions?.EXT_mesh_gpu_instancing) return;
    const matrices = await this.readMatrices(extensions.EXT_mesh_gpu_instancing.attributes);
    const hasLinesOrPoints = meshes[mesh].primitives.some(
      ({ mode = TRIANGLES_MODE }) => mode < TRIANGLES_MODE,
    );
    const isMirrored = matrices.some((matrix) => matrix.determinant() < 0);
    if (matrices.length === 0 || !(hasLinesOrPoints || isMirrored)) return;
    delete extensions.EXT_mesh_gpu_instancing;
    this.instanceMatrices.set(index, matrices);
  }

  private async readMatrices(accessors: Record<string, number>): Promise<Matrix4[]> {
    const read = async (name: string): Promise<BufferAttribute | undefined> =>
      name in accessors
        ? ((await this.parser.getDependency('accessor', accessors[name])) as BufferAttribute)
        : undefined;
    const [translations, rotations, scales] = await Promise.all(
      ['TRANSLATION', 'ROTATION', 'SCALE'].map(read),
    );
    const [translation, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3(1, 1, 1)];
    return Array.from({ length: (translations ?? rotations ?? scales)?.count ?? 0 }, (_, copy) => {
      if (translations) translation.fromBufferAttribute(translations, copy);
      if (rotations) rotation.fromBufferAttribute(rotations, copy);
      if (scales) scale.fromBufferAttribute(scales, copy);
      return new Matrix4().compose(translation, rotation, scale);
    });
  }
}
