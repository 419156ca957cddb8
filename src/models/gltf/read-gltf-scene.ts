import { PointsMaterial, type Material } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import type { GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { checkLimit } from '../../formats/limits.js';
import { raceAbort } from '../../offload/race-abort.js';
import { listNames } from '../../text/list-names.js';
import { POINT_SIZE } from '../default-material.js';
import type { LoadedScene } from '../loaded-scene.js';
import type { ModelReader } from '../model-formats.js';
import { disposerOf, drawablesUnder } from '../scene-resources.js';
import { noteWarnings, type ModelSource } from '../sources/model-source.js';
import { checkContainer, nullPlacedNodes } from './check-gltf.js';
import { checkSkins } from './check-skins.js';
import { explainGltfError, explainIndexingError } from './explain-gltf-error.js';
import type { GltfJson } from './gltf-json.js';
import { leaveOutNonFinite } from './leave-out-non-finite.js';
import { PlacementPlugin } from './placement-plugin.js';
import { planRecentering } from './plan-recentering.js';
import { recenterFarMeshes } from './recenter-far-meshes.js';
import { rejectionPlugin } from './rejection-plugin.js';
import { repackPlugin } from './repack-plugin.js';
import { sceneFingerprint } from './scene-fingerprint.js';
import { SideFilePlugin, type ParseOptions } from './side-file-plugin.js';

/** Extensions that GLTFLoader lacks, and that `simplifyGltf` or this reader handles. */
const HANDLED_EXTENSIONS = ['KHR_materials_pbrSpecularGlossiness', 'CESIUM_RTC'];

/** Reads glTF or GLB with three.js's GLTFLoader. */
export const readGltfScene: ModelReader = async (source, platform, { signal }) => {
  const loader = await platform.createGltfLoader();
  try {
    const parsing = parse(source, loader, { signal, isGeometryOnly: !platform.decodeImage });
    // GLTFLoader cannot be stopped, so a scene that arrives after an abort is freed at once.
    const discard = (): void =>
      void parsing.then(({ scene }) => disposerOf(scene)()).catch(() => {});
    const scene = await prepareScene(source, await raceAbort(parsing, signal, discard));
    return { ...scene, explainError: (error) => explainIndexingError(source.file, error) };
  } catch (error) {
    signal?.throwIfAborted();
    throw await explainGltfError(source.file, error);
  }
};

function prepareScene(source: ModelSource, gltf: GLTF): Promise<LoadedScene> {
  const root = gltf.scene;
  const json = gltf.parser.json as GltfJson;
  const center = json.extensions?.CESIUM_RTC?.center;
  if (center) root.position.fromArray(center);
  restoreNames(gltf);
  checkSkins(source.file.name, root);
  recenterFarMeshes(root);
  for (const { material } of drawablesUnder(root)) {
    if (material instanceof PointsMaterial) material.size = POINT_SIZE;
  }

  const scene = { root, fileData: new Map() };
  const lost = leaveOutNonFinite(scene);
  if (lost > 0) {
    const reason = 'left out: a coordinate is NaN or infinite';
    const warning = `${lost} triangles, segments or points ${reason}.`;
    noteWarnings(source, { warnings: [warning], leftOut: ['notFinite'] });
  }
  noteNullPlacements(source, json);
  return recenterSkinsAndInstances(scene);
}

function noteNullPlacements(source: ModelSource, json: GltfJson): void {
  const names = nullPlacedNodes(source.file.name, json).map((index) => nodeName(json, index));
  if (names.length === 0) return;
  const warning = `${listNames(names)} may be misplaced: a null in the placement was read as 0.`;
  noteWarnings(source, { warnings: [warning], leftOut: ['placement'] });
}

async function recenterSkinsAndInstances(scene: LoadedScene): Promise<LoadedScene> {
  const changes = planRecentering(scene);
  if (changes.length === 0) return scene;
  const fingerprint = await sceneFingerprint(scene.root);
  for (const change of changes) change();
  recenterFarMeshes(scene.root);
  return { ...scene, fingerprint };
}

async function parse(
  source: ModelSource,
  loader: GLTFLoader,
  options: ParseOptions,
): Promise<GLTF> {
  const { name, content } = source.file;
  checkLimit(name, 'fileBytes', content.size);
  const bytes = await content.arrayBuffer();
  const sideFiles = new SideFilePlugin(source, checkContainer(name, bytes), options);
  loader
    .setMeshoptDecoder(MeshoptDecoder)
    .register((parser) => sideFiles.attach(parser))
    .register((parser) => new PlacementPlugin(parser))
    .register(repackPlugin)
    .register(rejectionPlugin);
  for (const extension of HANDLED_EXTENSIONS) loader.register(() => ({ name: extension }));
  try {
    return await loader.parseAsync(bytes, '');
  } finally {
    sideFiles.dispose();
  }
}

function nodeName({ nodes = [], meshes = [] }: GltfJson, index: number): string {
  const { name, mesh = -1 } = nodes[index];
  return String(name || meshes[mesh]?.name || `Node ${index}`);
}

/** GLTFLoader strips spaces and dots from names, and invents some such as "_instance_0". */
function restoreNames({ scene, parser }: GLTF): void {
  scene.traverse((object) => {
    const index = parser.associations.get(object)?.nodes;
    if (index !== undefined) {
      object.name = nodeName(parser.json as GltfJson, index);
    } else if (object.parent) {
      // One of a node's several primitives, or its light or camera.
      const material = (object as { material?: Material }).material?.name;
      object.name = object.parent.name + (material ? ` (${material})` : '');
      object.userData.isPieceOfNode = true;
    }
  });
}
