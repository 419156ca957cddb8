import {
  Color,
  type BatchedMesh,
  type InstancedMesh,
  type Texture,
  type WebGLRenderer,
} from 'three';
import type { Box } from '../../index.js';
import type { SceneIndex } from '../../three/scene-index.js';
import { isInstanceDrawn, type ScenePart } from '../../three/scene-part.js';
import type { Pass } from '../pass.js';
import { RecordTexture } from '../record-texture.js';
import { TreeTextures } from '../tree-textures.js';
import { ALBEDO_DEFINES, AlbedoTable } from './albedo-table.js';
import { luminance } from './cdf.js';
import { writeEmitters } from './emitters.js';
import { MapLayers } from './map-layers.js';
import { MATERIAL_DEFINES, mapRecord, materialRecord } from './material-record.js';
import { punctualLightRecords } from './punctual-lights.js';
import { sceneMaterials, tabulatedIor, type SceneMaterials } from './scene-materials.js';
import { shaderFeatures } from './shader-features.js';
import type { TracedMaterial } from './traced-material.js';
import { VertexRows } from './vertex-rows.js';

const INSTANCE_WORDS = 8;

const WHITE = /* @__PURE__ */ new Color(1, 1, 1);

function tintOf(part: ScenePart): Color {
  // A batch throws for an instance that was deleted.
  if (part.instanceId === undefined || !isInstanceDrawn(part)) return WHITE;
  return (part.object as InstancedMesh | BatchedMesh).getColorAt(part.instanceId, new Color());
}

/** A scene's geometry, materials and lights on the GPU, bound to the pass that traces them. */
export class TracedScene {
  readonly tree: TreeTextures;
  /** The bounds of the visible instances, as of the last update. */
  bounds: Box | null = null;
  private readonly rows: VertexRows;
  private readonly maps: MapLayers;
  private readonly albedos = new AlbedoTable();
  private readonly emitters: RecordTexture;
  private readonly table: RecordTexture;

  constructor(
    renderer: WebGLRenderer,
    readonly index: SceneIndex,
    private readonly pass: Pass,
  ) {
    this.tree = new TreeTextures(renderer, index.tree);
    this.rows = new VertexRows(renderer);
    this.maps = new MapLayers(renderer);
    this.emitters = new RecordTexture(renderer, 'emissive triangles');
    this.table = new RecordTexture(renderer, 'texels of instances and materials');
    this.tree.attach(pass.define({ ...MATERIAL_DEFINES, ...ALBEDO_DEFINES }).material);
    Object.assign(pass.material.uniforms, {
      vertexRows: this.rows.texture.uniform,
      ...this.maps.uniforms,
      albedoTable: this.albedos.uniform,
      emitters: this.emitters.uniform,
      sceneTable: this.table.uniform,
    });
  }

  /** Reads the scene again. Meshes and images go to the GPU only if they changed. */
  update(): void {
    const { index, tree } = this;
    index.update();
    tree.update();
    this.bounds = index.tree.bounds();
    const materials = sceneMaterials(index);
    this.rows.upload(index, tree.meshes, materials.vertexNeeds);
    this.maps.upload(materials.textures);
    this.albedos.upload(materials.iors);
    const emitters = writeEmitters(this.emitters, index, tree.meshes, materials.byInstance);
    const lights = punctualLightRecords(index.root, tree.origin);
    const firstLight = this.writeTable(materials, emitters.power, lights);

    this.pass.set({ emitterCount: emitters.count, punctualLights: [firstLight, lights.length] });
    this.pass.define({
      ...this.rows.defines,
      ...shaderFeatures(materials.all, lights.length > 0),
      HAS_GROUPS: materials.byInstance.some((list) => list.length > 1),
      HAS_INSTANCE_COLORS: index.parts.some((part) => !tintOf(part).equals(WHITE)),
    });
  }

  /** Drops what existed only on the GPU, after a lost context. The next `update` makes it again. */
  release(): void {
    this.maps.dispose();
  }

  dispose(): void {
    const { tree, rows, maps, albedos, emitters, table } = this;
    for (const part of [tree, rows.texture, maps, albedos, emitters, table]) part.dispose();
  }

  /** Writes instances, maps, materials and lights, and returns the address of the lights. */
  private writeTable(materials: SceneMaterials, emittedPower: number, lights: number[][]): number {
    const { parts } = this.index;
    const firstAddress = (parts.length * INSTANCE_WORDS) / 4;
    const tail: number[] = [];
    const append = (records: number[][]): number => {
      const address = firstAddress + tail.length / 4;
      for (const record of records) tail.push(...record);
      return address;
    };

    const maps = new Map<Texture | undefined, number>();
    for (const map of materials.textures) {
      maps.set(map, append([mapRecord(map, this.maps.layerOf(map), this.rows.uvRow(map.channel))]));
    }
    const recordOf = (material: TracedMaterial): number[] =>
      materialRecord(material, {
        albedoLayer: materials.iors.indexOf(tabulatedIor(material)),
        emitterDensity: emittedPower && luminance(material.emission) / emittedPower,
        maps: material.maps.map((map) => maps.get(map) ?? 0),
      });
    const lists = new Map<TracedMaterial[], number>();
    for (const list of new Set(materials.byInstance)) lists.set(list, append(list.map(recordOf)));
    const firstLight = append(lights);

    const floats = new Float32Array(firstAddress * 4 + tail.length);
    floats.set(tail, firstAddress * 4);
    materials.byInstance.forEach((list, instance) => {
      const record = [lists.get(list)!, list.length - 1, 0, 0, ...tintOf(parts[instance]), 1];
      floats.set(record, instance * INSTANCE_WORDS);
    });
    this.table.replace(new Uint32Array(floats.buffer), 1);
    return firstLight;
  }
}
