import { Vector3, type IUniform, type ShaderMaterial, type WebGLRenderer } from 'three';
import { layoutRows, linkConstants } from '../gpu/layout-constants.js';
import type { PackedMeshes } from '../gpu/packed-meshes.js';
import { PackedTree } from '../gpu/packed-tree.js';
import type { AabbTree, SceneTree } from '../index.js';
import { checkRenderer } from './check-renderer.js';
import { RecordTexture, sideBits } from './record-texture.js';

function layoutDefines(): Record<string, string | number> {
  const defines: Record<string, string | number> = {};
  for (const [name, rows] of Object.entries(layoutRows())) {
    defines[name] = Array.isArray(rows) ? `ivec3(${rows.join(', ')})` : rows;
  }
  for (const [name, value] of Object.entries(linkConstants())) defines[name] = `${value}u`;
  return defines;
}

/**
 * The GPU's copy of a tree of triangles, or of a scene. Nodes are uploaded unchanged. A lone tree
 * takes two texture units and a scene four. Instances of segments or points are left out.
 *
 * @example
 * const textures = new TreeTextures(renderer, tree);
 * const material = new ShaderMaterial({ vertexShader, fragmentShader: rayCastGlsl + main });
 * textures.attach(material);
 */
export class TreeTextures {
  /**
   * The origin of the shaders' coordinates, in world space. It is zero unless the data lies far
   * away. Shaders also have it as the uniform `bvhOrigin`, but subtract it in JavaScript to keep
   * every digit.
   */
  readonly origin = new Vector3();
  private readonly packed: PackedTree<RecordTexture>;
  private readonly radius: IUniform<number> = { value: 0 };
  private readonly topLink: IUniform<number> = { value: 0 };
  private readonly materials = new Set<ShaderMaterial>();

  /** @throws RangeError if the model is too large for the GPU's textures. */
  constructor(
    private readonly renderer: WebGLRenderer,
    readonly tree: AabbTree | SceneTree,
  ) {
    checkRenderer('TreeTextures', renderer);
    this.packed = new PackedTree(tree, (contents) => new RecordTexture(renderer, contents));
    this.update();
  }

  /** @internal */
  get meshes(): PackedMeshes {
    return this.packed.meshes;
  }

  /** Gives a material the uniforms and defines that the GLSL needs, and keeps them current. */
  attach(material: ShaderMaterial): void {
    const { meshes, topNodes, placements, isScene, stackSize } = this.packed;
    Object.assign(material.uniforms, {
      bvhNodes: meshes.nodes.uniform,
      bvhTriangles: meshes.triangles.uniform,
      bvhTopNodes: topNodes.uniform,
      bvhTopLink: this.topLink,
      bvhPlacements: placements.uniform,
      bvhRadius: this.radius,
      bvhOrigin: { value: this.origin },
    });
    Object.assign(material.defines, layoutDefines(), {
      BVH_SCENE: isScene,
      BVH_SIDE_BITS: sideBits(this.renderer),
      BVH_EMPTY_STACK: Array(stackSize).fill('uvec2(0u)').join(),
    });
    material.needsUpdate = true;
    this.materials.add(material);
  }

  /**
   * Follows a refit or a change to the scene, and returns whether there was one. Call it before
   * each draw: it costs nothing otherwise. Moving or hiding an instance uploads no mesh, and
   * `refit(ids)` uploads only the leaves and nodes that it changed.
   */
  update(): boolean {
    const { packed } = this;
    const { stackSize } = packed;
    if (!packed.update()) return false;
    this.origin.fromArray(packed.origin);
    this.radius.value = packed.radius;
    this.topLink.value = packed.topLink;
    if (packed.stackSize > stackSize) for (const material of this.materials) this.attach(material);
    return true;
  }

  /** Frees the textures. The tree and the attached materials are left to their owners. */
  dispose(): void {
    this.packed.dispose();
    this.materials.clear();
  }
}
