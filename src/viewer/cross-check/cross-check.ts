import type { SceneTree } from 'boxwood-bvh';
import { GpuQueries } from 'boxwood-bvh/webgl';
import { WorkerConnection } from 'boxwood-bvh/worker';
import { transfer } from 'comlink';
import { Vector3, type WebGLRenderer } from 'three';
import { centreOf, sidesOf } from '../stage/boxes.js';
import type { Viewer } from '../viewer.js';
import { yieldToPage, type Job } from '../widgets/jobs.js';
import { bake, checkedScene } from './checked-scene.js';
import { movedTo, seededQueries, type ByKind, type QueryKind, type QuerySet } from './query-set.js';
import type { ReferenceQueries } from './reference-queries.js';
import { compareAnswers, type Outcome } from './compare-answers.js';
import { timeAnswers, type TimedAnswers } from './timed-answers.js';

interface Path {
  name: string;
  answers: ByKind<TimedAnswers>;
}

export interface Report {
  paths: Path[];
  outcomes: ByKind<Outcome>;
  notes: string[];
}

/**
 * A fraction of the model's diagonal. It allows for the shader and three-mesh-bvh working in
 * float32.
 */
const TOLERANCE = 1e-5;

/** Puts the same queries to the CPU path, the shader and three-mesh-bvh. */
export async function crossCheck({ stage, workspace }: Viewer, job: Job): Promise<Report> {
  const { tree, notes } = checkedScene(workspace.tree);
  const box = tree.bounds()!;
  const sides = new Vector3(...sidesOf(box));
  const centred = seededQueries(sides);
  const triangles = await bake(tree, centreOf(box), job);
  const paths = await runBoxwood(stage.renderer, tree, movedTo(centreOf(box), centred), job, notes);

  const { signal } = job;
  const reference = new WorkerConnection<ReferenceQueries>(
    () =>
      new Worker(new URL('../../../workers/reference-worker.ts', import.meta.url), {
        type: 'module',
      }),
  );
  try {
    job.report(undefined, 'Asking three-mesh-bvh');
    const handed = transfer(triangles, [triangles.buffer]);
    await reference.call((remote) => remote.prepare(handed, centred), { signal });
    const answers = await reference.call((remote) => remote.runMeshBvh(), { signal });
    paths.push({ name: 'three-mesh-bvh', answers });

    job.report(undefined, 'Comparing the answers');
    const compare = (kind: QueryKind): Promise<Outcome> =>
      compareAnswers(
        paths.map((path) => path.answers[kind].distances),
        TOLERANCE * sides.length(),
        (query) => reference.call((remote) => remote.bruteForce(kind, query), { signal }),
      );
    const outcomes = { rays: await compare('rays'), points: await compare('points') };
    notes.push(`Distances count as equal within ${TOLERANCE} of the model’s size.`);
    return { paths, outcomes, notes };
  } finally {
    reference.dispose();
  }
}

/** The CPU path, and the shader if the model fits the GPU. Adds to `notes`. */
async function runBoxwood(
  renderer: WebGLRenderer,
  tree: SceneTree,
  { rays, points }: QuerySet,
  job: Job,
  notes: string[],
): Promise<Path[]> {
  const ask = (path: SceneTree | GpuQueries): Path['answers'] =>
    timeAnswers(
      (kind) => (kind === 'rays' ? path.castRays(rays) : path.closestPoints(points)).distances,
    );
  await yieldToPage(job, undefined, 'Asking the CPU');
  const paths = [{ name: 'Boxwood CPU', answers: ask(tree) }];

  await yieldToPage(job, undefined, 'Asking the shader');
  let shader: GpuQueries | undefined;
  try {
    shader = new GpuQueries(renderer, tree);
    paths.push({ name: 'Boxwood shader', answers: ask(shader) });
    if (isSoftware(renderer)) notes.push('The shader is software-rendered here.');
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    notes.push(`The shader did not run. ${error.message}`);
  } finally {
    shader?.dispose();
  }
  return paths;
}

function isSoftware(renderer: WebGLRenderer): boolean {
  const gl = renderer.getContext();
  const name = gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
  return /swiftshader|llvmpipe|basic render/i.test(String(gl.getParameter(name)));
}
