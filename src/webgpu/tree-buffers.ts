import { bool, float, uniform, uvec2, vec3 } from 'three/tsl';
import { Vector3, type Node, type NodeBuilder, type WebGPURenderer } from 'three/webgpu';
import { PackedTree } from '../gpu/packed-tree.js';
import type { AabbTree, SceneTree } from '../index.js';
import { deviceOf, type Device } from './device-of.js';
import {
  NO_TRIANGLE,
  filterCall,
  queryNodes,
  type HitFilter,
  type HitNodes,
  type RayHitNodes,
} from './hit-nodes.js';
import { RecordBuffer } from './record-buffer.js';
import { ShaderUsers, checkStorageBuffers } from './shader-users.js';
import { TreeCodeNode, type BindingNodes } from './tree-code-node.js';

export interface TreeBuffersOptions {
  /**
   * Makes queries take and give points relative to `origin`. Use it for data that lies too far from
   * zero for float32. @defaultValue false
   */
  relative?: boolean;
}

export interface RayNodeOptions {
  /** Hits count from this distance, in lengths of the direction. @defaultValue 0 */
  near?: Node<'float'> | number;
  /** Hits count up to, but not including, this distance. @defaultValue Infinity */
  far?: Node<'float'> | number;
  /** The `key` of a hit to pass through, such as the one that the ray starts from. */
  skip?: Node<'uvec2'>;
  /** Any other rule for passing through hits, such as an alpha test. */
  accepts?: HitFilter;
}

export interface PointNodeOptions {
  /** Only a triangle that is closer than this is found. @defaultValue Infinity */
  maxDistance?: Node<'float'> | number;
}

/** WGSL cannot spell infinity. This is `BVH_FAR`. */
const FAR = 3e38;

function distanceNode(name: string, value: Node<'float'> | number): Node {
  if (Number.isNaN(value)) throw new RangeError(`${name} must not be NaN`);
  return typeof value === 'number' ? float(Math.max(-FAR, Math.min(value, FAR))) : float(value);
}

function vectorNode(name: string, value: Node<'vec3'> | Vector3): Node {
  if (!(typeof value === 'object' && value && ('isNode' in value || 'isVector3' in value))) {
    throw new TypeError(`${name} must be a TSL node or a Vector3`);
  }
  return vec3(value as Node<'vec3'>);
}

function refuseOptions(query: string, unknownOptions: object): void {
  const [name] = Object.keys(unknownOptions);
  if (name) throw new TypeError(`${query} takes no option ${name}`);
}

/**
 * The GPU's copy of a tree of triangles, or of a scene, and its queries as TSL functions for node
 * materials and compute shaders. A lone tree takes two storage buffers and a scene four. Instances
 * of segments or points are left out.
 *
 * @example
 * const buffers = new TreeBuffers(renderer, SceneIndex.build(scene).tree);
 * const { isHit } = buffers.anyHit(positionWorld, toSun, { near: 0.01 });
 * material.colorNode = vec3(isHit.select(0.3, 1));
 */
export class TreeBuffers {
  /**
   * The origin of the queries' coordinates, in world space. It is zero unless `relative` is set and
   * the data lies far away. Subtract it in JavaScript to keep every digit. `update` may move it.
   */
  readonly origin = new Vector3();
  /** The origin of the packed coordinates, in those of the queries. */
  private readonly packedOrigin = new Vector3();
  private readonly isRelative: boolean;
  private readonly device: Device;
  private readonly packed: PackedTree<RecordBuffer>;
  private readonly bindings: BindingNodes;
  private readonly code: TreeCodeNode;
  /** A filter is compiled into the walk, so each one gets its own copy of the code. */
  private readonly filteredCodes = new WeakMap<HitFilter, TreeCodeNode>();
  private readonly users = new ShaderUsers();

  /**
   * @param renderer One whose `init` has finished.
   * @throws RangeError if the model is too large for the GPU's storage buffers.
   */
  constructor(
    renderer: WebGPURenderer,
    readonly tree: AabbTree | SceneTree,
    { relative = false }: TreeBuffersOptions = {},
  ) {
    this.isRelative = relative;
    this.device = deviceOf('TreeBuffers', renderer);
    this.packed = new PackedTree(tree, (contents) => new RecordBuffer(this.device, contents));
    this.update();
    this.bindings = this.bindingNodes();
    this.code = this.codeNode(this.bindings);
  }

  /** The nearest hit of a ray. Distances are in lengths of `direction`. */
  firstHit(
    origin: Node<'vec3'> | Vector3,
    direction: Node<'vec3'> | Vector3,
    options?: RayNodeOptions,
  ): RayHitNodes {
    return this.trace(origin, direction, false, options);
  }

  /** The first hit that the search finds, which is faster to get than the nearest. */
  anyHit(
    origin: Node<'vec3'> | Vector3,
    direction: Node<'vec3'> | Vector3,
    options?: RayNodeOptions,
  ): RayHitNodes {
    return this.trace(origin, direction, true, options);
  }

  /**
   * Acts as `anyHit` where `stops` is true, and otherwise as `firstHit`. Drivers inline every call,
   * so a shader that needs both kinds of ray can call this once, in a loop.
   */
  trace(
    origin: Node<'vec3'> | Vector3,
    direction: Node<'vec3'> | Vector3,
    stops: Node<'bool'> | boolean,
    { near = 0, far = Infinity, skip, accepts, ...unknownOptions }: RayNodeOptions = {},
  ): RayHitNodes {
    refuseOptions('A ray', unknownOptions);
    return queryNodes(accepts ? this.codeWith(accepts) : this.code, 'bvhTrace', [
      vectorNode('origin', origin),
      vectorNode('direction', direction),
      distanceNode('near', near),
      distanceNode('far', far),
      typeof stops === 'boolean' ? bool(stops) : stops,
      skip ?? uvec2(NO_TRIANGLE, NO_TRIANGLE),
    ]);
  }

  /** The closest point of the triangles. */
  closestPoint(
    point: Node<'vec3'> | Vector3,
    { maxDistance = Infinity, ...unknownOptions }: PointNodeOptions = {},
  ): HitNodes {
    refuseOptions('closestPoint', unknownOptions);
    return queryNodes(this.code, 'bvhClosestPoint', [
      vectorNode('point', point),
      distanceNode('maxDistance', maxDistance),
    ]);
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
    (this.isRelative ? this.origin : this.packedOrigin).fromArray(packed.origin);
    if (packed.stackSize > stackSize) this.users.rebuild();
    return true;
  }

  /** Frees the buffers. The tree, materials and compute shaders are left to their owners. */
  dispose(): void {
    this.packed.dispose();
    this.users.clear();
  }

  private bindingNodes(): BindingNodes {
    const { packed } = this;
    const { meshes, topNodes, placements } = packed;
    const mesh = {
      nodes: meshes.nodes.node,
      triangles: meshes.triangles.node,
      radius: uniform(0).onObjectUpdate(() => packed.radius),
      packedOrigin: uniform(this.packedOrigin),
    };
    // Only a scene's stack can grow. Materials with the same nodes share one build of the shader,
    // so they are noted as they draw.
    const topLink = uniform(0, 'uint').onObjectUpdate(({ material }) => {
      this.users.add(material);
      return packed.topLink;
    });
    if (!packed.isScene) return mesh;
    return { ...mesh, topNodes: topNodes.node, placements: placements.node, topLink };
  }

  private codeNode(bindings: BindingNodes): TreeCodeNode {
    return new TreeCodeNode(bindings, (builder: NodeBuilder) => {
      checkStorageBuffers(builder, this.device);
      if (this.packed.isScene) this.users.add(builder.compute);
      return this.packed.stackSize;
    });
  }

  private codeWith(accepts: HitFilter): TreeCodeNode {
    if (typeof accepts !== 'function') {
      throw new TypeError('accepts must be a function from a hit to a bool node');
    }
    let code = this.filteredCodes.get(accepts);
    code ??= this.codeNode({ ...this.bindings, accepts: filterCall(this.code, accepts) });
    this.filteredCodes.set(accepts, code);
    return code;
  }
}
