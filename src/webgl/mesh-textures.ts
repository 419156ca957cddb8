import type { WebGLRenderer } from 'three';
import type { AabbTree, MeshPrimitives } from '../index.js';
import { NODE_ROWS, NODE_WORDS } from '../kernel/node-format.js';
import { vertexAt } from '../tree/primitives/mesh-primitives.js';
import { boxRadius, leafDepths } from './tree-measures.js';
import { RecordTexture } from './record-texture.js';

export const TRIANGLE_TEXELS = 3;
const ID_WORD = 3;
const DEPTH_WORD = 7;

/** Where one mesh lies in the textures. */
export interface MeshEntry {
  firstNode: number;
  firstTriangle: number;
  radius: number;
  /** The tree's `revision` when it was copied. */
  revision: number;
}

/** The primitives of a tree if they are triangles, which are all that the shaders know. */
export function trianglesOf(tree: AabbTree): MeshPrimitives | undefined {
  const primitives = tree.primitives as Partial<MeshPrimitives>;
  return primitives.kind === 'triangles' ? (primitives as MeshPrimitives) : undefined;
}

/** The nodes and triangles of any number of meshes, one mesh after another. */
export class MeshTextures {
  readonly nodes: RecordTexture;
  readonly triangles: RecordTexture;
  /** Replaced whenever the textures are written. */
  entries: ReadonlyMap<AabbTree, MeshEntry> = new Map();
  triangleCount = 0;

  constructor(renderer: WebGLRenderer) {
    this.nodes = new RecordTexture(renderer, 'tree nodes');
    this.triangles = new RecordTexture(renderer, 'distinct triangles');
  }

  /** Copies the trees, unless these very trees are here already and none has been refitted. */
  upload(trees: readonly AabbTree[]): void {
    const isCurrent = (tree: AabbTree): boolean =>
      this.entries.get(tree)?.revision === tree.revision;
    const isWritten = this.nodes.uniform.value !== null;
    if (isWritten && trees.length === this.entries.size && trees.every(isCurrent)) return;

    const entries = new Map<AabbTree, MeshEntry>();
    let firstNode = 0;
    let firstTriangle = 0;
    for (const tree of trees) {
      const { data, revision } = tree;
      entries.set(tree, { firstNode, firstTriangle, radius: boxRadius(data), revision });
      firstNode += data.links.length / NODE_WORDS;
      firstTriangle += data.order.length;
    }
    this.triangles.reserve(firstTriangle, TRIANGLE_TEXELS);
    this.nodes.reserve(firstNode, NODE_ROWS);
    for (const [tree, entry] of entries) {
      this.nodes.words.set(tree.data.links, entry.firstNode * NODE_WORDS);
      this.writeTriangles(tree, entry.firstTriangle);
    }
    this.entries = entries;
    this.triangleCount = firstTriangle;
  }

  /** Writes the layout that shaders/tree/layout.glsl describes, relative to the tree's origin. */
  private writeTriangles(tree: AabbTree, firstTriangle: number): void {
    const mesh = trianglesOf(tree)!;
    const { positions, dimensions } = mesh;
    const { order, origin } = tree.data;
    const { words, floats } = this.triangles;
    const depths = leafDepths(tree.data);
    for (let place = 0; place < order.length; place++) {
      const id = order[place];
      const record = (firstTriangle + place) * TRIANGLE_TEXELS * 4;
      for (let corner = 0; corner < 3; corner++) {
        const vertex = vertexAt(mesh, id * 3 + corner);
        for (let axis = 0; axis < 3; axis++) {
          const coordinate = axis < dimensions ? positions[vertex * dimensions + axis] : 0;
          floats[record + axis * 4 + corner] = coordinate - origin[axis];
        }
      }
      words[record + ID_WORD] = id;
      words[record + DEPTH_WORD] = depths[place];
    }
  }

  dispose(): void {
    this.nodes.dispose();
    this.triangles.dispose();
  }
}
