import type { Material, Texture } from 'three';
import type { SceneIndex } from '../../three/scene-index.js';
import {
  DEFAULT_IOR,
  FLAGS,
  MAP_SLOTS,
  tracedMaterial,
  type TracedMaterial,
} from './traced-material.js';
import type { VertexNeeds } from './vertex-rows.js';

/** The materials of a scene's meshes, and the resources that they need. */
export interface SceneMaterials {
  /** For each instance, a material for each of its groups. Instances share these lists. */
  byInstance: TracedMaterial[][];
  all: TracedMaterial[];
  textures: Texture[];
  /** The clear coat's index comes first. */
  iors: number[];
  vertexNeeds: VertexNeeds;
}

/** Close indices share a layer of the albedo table, which bounds how many there are. */
export function tabulatedIor({ ior }: TracedMaterial): number {
  return 1 + Number((ior - 1).toPrecision(2));
}

const distinct = <Item>(items: Item[]): Item[] => [...new Set(items)];

export function sceneMaterials({ parts }: SceneIndex): SceneMaterials {
  const lists = new Map<Material | Material[], TracedMaterial[]>();
  const byInstance = parts.map(({ object }) => {
    if (!('isMesh' in object)) return [];
    const { material } = object;
    if (!lists.has(material)) lists.set(material, [material].flat().map(tracedMaterial));
    return lists.get(material)!;
  });
  const all = [...lists.values()].flat();
  const textures = distinct(all.flatMap(({ maps }) => maps.filter((map) => map !== undefined)));
  const anyHas = (name: string): boolean =>
    parts.some(({ object }) => object.geometry.hasAttribute(name));
  const normalSlot = MAP_SLOTS.indexOf('normalMap');
  return {
    byInstance,
    all,
    textures,
    iors: distinct([DEFAULT_IOR, ...all.map(tabulatedIor)]),
    vertexNeeds: {
      uvChannels: distinct(textures.map(({ channel }) => channel)).sort(),
      colors: all.some(({ flags }) => flags & FLAGS.FLAG_VERTEX_COLORS) && anyHas('color'),
      tangents: all.some(({ maps }) => maps[normalSlot]) && anyHas('tangent'),
    },
  };
}
