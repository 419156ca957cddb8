import type { BufferGeometry, WebGLRenderer } from 'three';
import type { AabbTree } from '../../index.js';
import type { Drawable } from '../../three/drawn-attribute.js';
import type { SceneIndex } from '../../three/scene-index.js';
import { vertexAt } from '../../tree/primitives/mesh-primitives.js';
import { trianglesOf, type MeshTextures } from '../mesh-textures.js';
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

/**
 * The vertex attributes of each triangle, in the order of the triangle texture. A row is a texel
 * with a word for each corner. The normals come first, with the triangle's group as a fourth word.
 */
export class VertexRows {
  readonly texture: RecordTexture;
  defines: Defines = {};
  private needs: VertexNeeds = { uvChannels: [], colors: false, tangents: false };
  private entries: MeshTextures['entries'] | undefined;

  constructor(renderer: WebGLRenderer) {
    this.texture = new RecordTexture(renderer, 'shaded triangles');
  }

  /** The row with the u of a channel. Channels that have no room share the first. */
  uvRow(channel: number): number {
    return FIRST_UV_ROW + 2 * Math.max(this.needs.uvChannels.indexOf(channel), 0);
  }

  /** Writes the rows, unless the meshes and the needs are as they were. */
  upload(index: SceneIndex, meshes: MeshTextures, wanted: VertexNeeds): void {
    const needs = { ...wanted, uvChannels: wanted.uvChannels.slice(0, MAX_UV_CHANNELS) };
    const isCurrent = JSON.stringify(needs) === JSON.stringify(this.needs);
    if (isCurrent && meshes.entries === this.entries) return;

    const colorRow = FIRST_UV_ROW + 2 * needs.uvChannels.length;
    const tangentRow = colorRow + (needs.colors ? 2 : 0);
    const rowCount = tangentRow + (needs.tangents ? 1 : 0);
    this.texture.reserve(meshes.triangleCount, rowCount);
    this.needs = needs;
    this.entries = meshes.entries;
    this.defines = {
      NO_DIRECTION: `${NO_DIRECTION}u`,
      ROW_NORMAL: 0,
      ROW_UV: needs.uvChannels.length > 0 && FIRST_UV_ROW,
      ROW_COLOR: needs.colors && colorRow,
      ROW_TANGENT: needs.tangents && tangentRow,
      ROW_COUNT: rowCount,
    };

    const objects = new Map(
      index.tree.instances.map(({ tree }, at) => [tree, index.parts[at].object]),
    );
    for (const [tree, { firstTriangle }] of meshes.entries) {
      this.writeMesh(tree, objects.get(tree)!, firstTriangle);
    }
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
    const { words } = this.texture;
    const mesh = trianglesOf(tree)!;
    const rows = this.pack(object);
    const groups = triangleGroups(object.geometry, mesh.count);
    tree.data.order.forEach((id, place) => {
      const record = (firstTriangle + place) * rows.length * 4;
      for (let corner = 0; corner < 3; corner++) {
        const vertex = vertexAt(mesh, id * 3 + corner);
        for (let row = 0; row < rows.length; row++) {
          words[record + row * 4 + corner] = rows[row][vertex];
        }
      }
      words[record + GROUP_WORD] = groups[id];
    });
  }
}
