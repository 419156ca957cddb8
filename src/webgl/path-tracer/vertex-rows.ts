import type { BufferGeometry, WebGLRenderer } from 'three';
import { trianglesOf, type PackedMeshes } from '../../gpu/packed-meshes.js';
import type { AabbTree } from '../../index.js';
import { isPosed, type Drawable } from '../../three/drawn-attribute.js';
import type { SceneIndex } from '../../three/scene-index.js';
import { attributeKey } from '../../three/tree-keys.js';
import { vertexAt } from '../../tree/primitives/mesh-primitives.js';
import type { Defines } from '../pass.js';
import { RecordTexture } from '../record-texture.js';
import {
  NO_DIRECTION,
  packColors,
  packNormals,
  packTangents,
  packUvs,
  type VertexRow,
} from './vertex-packing.js';

/** Which attributes, besides normals, the scene's materials read. */
export interface VertexNeeds {
  uvChannels: number[];
  colors: boolean;
  tangents: boolean;
}

/** Two sets of coordinates are as many as a record has room for, and as glTF asks for. */
const MAX_UV_CHANNELS = 2;
const FIRST_UV_ROW = 1;
const GROUP_WORD = 3;

/** For each triangle, the place of its material in the object's list. */
export function triangleGroups({ groups, drawRange }: BufferGeometry, count: number): Uint32Array {
  const places = new Uint32Array(count);
  const triangleAt = (element: number): number => Math.max((element - drawRange.start) / 3, 0);
  for (const { start, count: length, materialIndex = 0 } of groups) {
    places.fill(materialIndex, triangleAt(start), triangleAt(start + length));
  }
  return places;
}

/** What a mesh's rows were packed from. */
interface RowSource {
  revision: number;
  /** Changes with any edit of an attribute other than the position. */
  attributeKey: string;
}

function rowSourceOf({ revision }: AabbTree, { geometry }: Drawable): RowSource {
  const attributes = Object.entries(geometry.attributes).filter(([name]) => name !== 'position');
  return { revision, attributeKey: attributes.map(([, each]) => attributeKey(each)).join() };
}

/**
 * The vertex attributes of each triangle, in the order of the triangle texture. A row is a texel
 * with a word for each corner. The normals come first, with the triangle's group as a fourth word.
 */
export class VertexRows {
  readonly texture: RecordTexture;
  defines: Defines = {};
  private needs: VertexNeeds = { uvChannels: [], colors: false, tangents: false };
  private entries: PackedMeshes['entries'] | undefined;
  private readonly sources = new Map<AabbTree, RowSource>();

  constructor(renderer: WebGLRenderer) {
    this.texture = new RecordTexture(renderer, 'shaded triangles');
  }

  /** The row with the u of a channel. Channels that have no room share the first. */
  uvRow(channel: number): number {
    return FIRST_UV_ROW + 2 * Math.max(this.needs.uvChannels.indexOf(channel), 0);
  }

  /** Writes the rows that have changed. */
  upload(index: SceneIndex, meshes: PackedMeshes, wanted: VertexNeeds): void {
    const needs = { ...wanted, uvChannels: wanted.uvChannels.slice(0, MAX_UV_CHANNELS) };
    const isCurrent = JSON.stringify(needs) === JSON.stringify(this.needs);
    if (!isCurrent || meshes.entries !== this.entries) this.layOut(meshes, needs);

    const objects = new Map(
      index.tree.instances.map(({ tree }, at) => [tree, index.parts[at].object]),
    );
    for (const [tree, { firstTriangle }] of meshes.entries) {
      const object = objects.get(tree)!;
      const source = rowSourceOf(tree, object);
      if (this.isStale(tree, object, source)) this.writeMesh(tree, object, firstTriangle);
      this.sources.set(tree, source);
    }
  }

  /**
   * The rows hold no positions, so `refit(ids)` alone leaves them valid. New normals reach beyond
   * the refitted triangles, so the whole mesh is then compared with its rows.
   */
  private isStale(tree: AabbTree, object: Drawable, source: RowSource): boolean {
    const known = this.sources.get(tree);
    if (known?.attributeKey !== source.attributeKey) return true;
    if (known.revision === source.revision) return false;
    return isPosed(object) || !tree.changesSince(known.revision);
  }

  private layOut(meshes: PackedMeshes, needs: VertexNeeds): void {
    const colorRow = FIRST_UV_ROW + 2 * needs.uvChannels.length;
    const tangentRow = colorRow + (needs.colors ? 2 : 0);
    const rowCount = tangentRow + (needs.tangents ? 1 : 0);
    this.texture.reserve(meshes.triangleCount, rowCount);
    this.needs = needs;
    this.entries = meshes.entries;
    this.sources.clear();
    this.defines = {
      NO_DIRECTION: `${NO_DIRECTION}u`,
      ROW_NORMAL: 0,
      ROW_UV: needs.uvChannels.length > 0 && FIRST_UV_ROW,
      ROW_COLOR: needs.colors && colorRow,
      ROW_TANGENT: needs.tangents && tangentRow,
      ROW_COUNT: rowCount,
    };
  }

  private pack(object: Drawable): VertexRow[] {
    const { uvChannels, colors, tangents } = this.needs;
    return [
      packNormals(object),
      ...uvChannels.flatMap((channel) => packUvs(object, channel)),
      ...(colors ? packColors(object) : []),
      ...(tangents ? [packTangents(object)] : []),
    ];
  }

  private writeMesh(tree: AabbTree, object: Drawable, firstTriangle: number): void {
    const mesh = trianglesOf(tree)!;
    const rows = this.pack(object);
    const groups = triangleGroups(object.geometry, mesh.count);
    const recordWords = rows.length * 4;
    const words = new Uint32Array(tree.data.order.length * recordWords);
    tree.data.order.forEach((id, place) => {
      const record = place * recordWords;
      for (let corner = 0; corner < 3; corner++) {
        const vertex = vertexAt(mesh, id * 3 + corner);
        for (let row = 0; row < rows.length; row++) {
          words[record + row * 4 + corner] = rows[row][vertex];
        }
      }
      words[record + GROUP_WORD] = groups[id];
    });
    this.texture.write(firstTriangle * recordWords, words);
  }
}
