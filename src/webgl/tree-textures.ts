import { Vector3, type IUniform, type ShaderMaterial, type WebGLRenderer } from 'three';
import { SceneTree, type AabbTree, type TreeData } from '../index.js';
import * as format from '../kernel/node-format.js';
import { MeshTextures, TRIANGLE_TEXELS, trianglesOf } from './mesh-textures.js';
import { boxRadius } from './tree-measures.js';
import { PLACEMENT_TEXELS, writePlacements } from './placements.js';
import { RecordTexture, sideBits } from './record-texture.js';

/** Stacks grow in steps of this many entries, so that similar trees share a compiled shader. */
const STACK_STEP = 16;

const stackNeed = (data: TreeData): number => 3 * data.depth + 1;

function formatDefines(): Record<string, string | number> {
  const rows = (...words: number[]): string =>
    `ivec3(${words.map((word) => word / format.CHILDREN).join(', ')})`;
  return {
    BVH_NODE_TEXELS: format.NODE_ROWS,
    BVH_LOW_ROWS: rows(format.LOW_X, format.LOW_Y, format.LOW_Z),
    BVH_HIGH_ROWS: rows(format.HIGH_X, format.HIGH_Y, format.HIGH_Z),
    BVH_LINK_ROW: format.LINK / format.CHILDREN,
    BVH_COUNT_BITS: format.COUNT_BITS,
    BVH_COUNT_MASK: `${format.COUNT_MASK}u`,
    BVH_NO_CHILD: `${format.NO_CHILD}u`,
    BVH_TRIANGLE_TEXELS: TRIANGLE_TEXELS,
    BVH_PLACEMENT_TEXELS: PLACEMENT_TEXELS,
  };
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
  /** @internal */
  readonly meshes: MeshTextures;

  private readonly topNodes: RecordTexture;
  private readonly placements: RecordTexture;
  private readonly radius: IUniform<number> = { value: 0 };
  private readonly topLink: IUniform<number> = { value: 0 };
  private readonly materials = new Set<ShaderMaterial>();
  private stackSize = 0;
  private revision: number | undefined;

  /** @throws RangeError if the model is too large for the GPU's textures. */
  constructor(
    private readonly renderer: WebGLRenderer,
    readonly tree: AabbTree | SceneTree,
  ) {
    if (!(tree instanceof SceneTree || trianglesOf(tree))) {
      throw new TypeError('Only a tree of triangles can be copied to the GPU');
    }
    this.meshes = new MeshTextures(renderer);
    this.topNodes = new RecordTexture(renderer, 'nodes above its instances');
    this.placements = new RecordTexture(renderer, 'visible instances');
    this.update();
  }

  /** Gives a material the uniforms and defines that the GLSL needs, and keeps them current. */
  attach(material: ShaderMaterial): void {
    Object.assign(material.uniforms, {
      bvhNodes: this.meshes.nodes.uniform,
      bvhTriangles: this.meshes.triangles.uniform,
      bvhTopNodes: this.topNodes.uniform,
      bvhTopLink: this.topLink,
      bvhPlacements: this.placements.uniform,
      bvhRadius: this.radius,
      bvhOrigin: { value: this.origin },
    });
    Object.assign(material.defines, formatDefines(), {
      BVH_SCENE: this.tree instanceof SceneTree,
      BVH_SIDE_BITS: sideBits(this.renderer),
      BVH_EMPTY_STACK: Array(this.stackSize).fill('uvec2(0u)').join(),
    });
    material.needsUpdate = true;
    this.materials.add(material);
  }

  /**
   * Follows a refit or a change to the scene, and returns whether there was one. Call it before
   * each draw: it costs nothing otherwise. Moving or hiding an instance uploads no mesh.
   */
  update(): boolean {
    const { tree } = this;
    if (tree.revision === this.revision) return false;
    const outermost = tree instanceof SceneTree ? this.copyScene(tree) : this.copyMesh(tree);
    this.origin.fromArray(outermost.origin);
    this.radius.value = boxRadius(outermost);
    this.revision = tree.revision;
    return true;
  }

  /** Frees the textures. The tree and the attached materials are left to their owners. */
  dispose(): void {
    this.meshes.dispose();
    this.topNodes.dispose();
    this.placements.dispose();
    this.materials.clear();
  }

  private copyMesh(tree: AabbTree): TreeData {
    this.meshes.upload([tree]);
    this.growStack(stackNeed(tree.data));
    return tree.data;
  }

  private copyScene(scene: SceneTree): TreeData {
    const trees = [...new Set(scene.instances.map(({ tree }) => tree))].filter(trianglesOf);
    this.meshes.upload(trees);
    writePlacements(this.placements, scene, this.meshes);
    const { links } = scene.topLevel;
    this.topNodes.reserve(links.length / format.NODE_WORDS, format.NODE_ROWS).words.set(links);
    this.topLink.value = scene.topLevel.order.length === 1 ? links[format.LINK] : 0;
    const deepest = trees.reduce((need, { data }) => Math.max(need, stackNeed(data)), 0);
    this.growStack(stackNeed(scene.topLevel) + deepest);
    return scene.topLevel;
  }

  private growStack(need: number): void {
    if (need <= this.stackSize) return;
    this.stackSize = Math.ceil(need / STACK_STEP) * STACK_STEP;
    for (const material of this.materials) this.attach(material);
  }
}
