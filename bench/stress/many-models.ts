import type { Page } from 'playwright-core';
import { chooseTab, drawFrames, inViewer, memoryGauge, openTerrain } from './in-viewer.js';
import { megabytes, type Finding } from './trial.js';

const COUNT_GPU_OBJECTS = `
  window.gpuObjects = new Set();
  const gl = WebGL2RenderingContext.prototype;
  for (const kind of ['Buffer', 'Texture', 'Program', 'Framebuffer', 'Renderbuffer', 'VertexArray']) {
    const [create, remove] = [gl['create' + kind], gl['delete' + kind]];
    gl['create' + kind] = function () {
      const made = create.call(this);
      gpuObjects.add(made);
      return made;
    };
    gl['delete' + kind] = function (object) {
      gpuObjects.delete(object);
      remove.call(this, object);
    };
  }`;

const TABS = ['Heatmap', 'Path trace', 'Plan', 'Inspect', 'Inspect'];

/** Ten models, two in each tab, ending alike each time. */
async function openTen(page: Page): Promise<void> {
  for (const tab of TABS) {
    await chooseTab(page, tab);
    await page.evaluate("window.boxwood.open('assets/house.glb')");
    await drawFrames(page);
    await openTerrain(page, 200_000);
    await drawFrames(page);
  }
}

export const manyModels = (): Promise<Finding[]> =>
  inViewer({ prelude: COUNT_GPU_OBJECTS }, async (page) => {
    const residentBytes = await memoryGauge(page);
    const levelAfter = async (rounds: number): Promise<[number, number, number]> => {
      for (let round = 0; round < rounds; round++) await openTen(page);
      await page.requestGC();
      return [residentBytes(), await page.evaluate('gpuObjects.size'), page.workers().length];
    };
    const [bytes, objects, workers] = await levelAfter(2);
    const [laterBytes, laterObjects, laterWorkers] = await levelAfter(3);
    const finding = (early: unknown, late: unknown, holds: boolean): Finding => ({
      text: `${early} after 20 models, ${late} after 50`,
      holds,
    });
    return [
      finding(megabytes(bytes), megabytes(laterBytes), laterBytes < 1.25 * bytes),
      finding(`${objects} GPU objects`, laterObjects, laterObjects <= objects),
      finding(`${workers} workers`, laterWorkers, laterWorkers <= workers),
    ];
  });
