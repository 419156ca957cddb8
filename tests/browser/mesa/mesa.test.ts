import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { block, turned } from '../../analysis/solids.js';
import { describeInMesaBrowsers } from '../../support/browser-mesa.js';
import { objOf } from '../analysis/front-view.js';
import { testShaderCompiler } from '../webgl/compiler-suite.js';
import { radianceFile } from '../webgl/radiance-file.js';
import {
  click,
  drop,
  faultsOf,
  loadViewer,
  middleColour,
  openText,
  readout,
} from './viewer-driver.js';

/** A block of 6 × 4 × 4 with a cavity of 1 × 2 × 2. */
const HOLLOW = objOf({
  Box: [...block([0, 0, 0], [6, 4, 4]), ...turned(block([1, 1, 1], [2, 3, 3]))],
});

/** A level square that reflects these shares of the light, all of it diffusely. */
function floorGltf(albedo) {
  const corners = new Float32Array([-1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, -1]);
  const { byteLength } = corners;
  const uri = `data:application/octet-stream;base64,${Buffer.from(corners.buffer).toString('base64')}`;
  const material = {
    pbrMetallicRoughness: { baseColorFactor: [...albedo, 1], metallicFactor: 0 },
    extensions: { KHR_materials_specular: { specularFactor: 0 } },
  };
  const bounds = { min: [-1, 0, -1], max: [1, 0, 1] };
  return JSON.stringify({
    asset: { version: '2.0' },
    extensionsUsed: Object.keys(material.extensions),
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [material],
    accessors: [{ bufferView: 0, componentType: 5126, type: 'VEC3', count: 6, ...bounds }],
    bufferViews: [{ buffer: 0, byteLength }],
    buffers: [{ uri, byteLength }],
  });
}

const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

describeInMesaBrowsers((page) => {
  describe('the shaders', () => {
    beforeAll(() => page.gotoBlank());
    const ask = (name, ...args) =>
      page.callModule('tests/browser/gpu/conformance-page.ts', name, 'GLSL', ...args);

    test.each([false, true])('let no ray through a seam (instanced: %s)', async (isInstanced) => {
      const noMisses = { misses: 0, anyMisses: 0 };
      expect(await ask('aimAtSeams', isInstanced, 40_000)).toEqual({ rays: 40_000, ...noMisses });
      expect(await ask('dropThroughVertices', isInstanced)).toEqual({ rays: 2883, ...noMisses });
    });

    testShaderCompiler(page.callModule);
  });

  describe('the viewer', () => {
    beforeAll(() => loadViewer(page));
    afterEach(async () => expect(await faultsOf(page)).toEqual([]));

    /** In Overview, seen from the front. */
    async function openHollow() {
      const summary = await openText(page, 'hollow.obj', HOLLOW);
      await page.type('i1');
      return summary;
    }

    test('opens a file and picks it', async () => {
      const area = 2 * (24 + 24 + 16) + 2 * (2 + 2 + 4);
      expect(await openHollow()).toEqual({ triangles: 24, area, min: [0, 0, 0], max: [6, 4, 4] });
      const { point } = await page.call(() => window.boxwood.pick(0, 0));
      expect(point).toEqual(near([3, 2, 4], 6));

      await page.type('p');
      await click(page, '#view');
      await expect.poll(() => readout(page, 'Point')).not.toBeNull();
      const pinned = (await readout(page, 'Point')).match(/[\d.]+/g).map(Number);
      expect(pinned).toEqual(near([3, 2, 4], 1));
    });

    test('cuts a section', async () => {
      await openHollow();
      await page.type('s');
      const rows = () =>
        Promise.all(['Area', 'Perimeter', 'Holes'].map((row) => readout(page, row)));
      await expect.poll(rows).toEqual(['22', '26', '1']);
    });

    test('draws the heatmap', async () => {
      await openText(page, 'triangle.obj', 'v -1 -1 0\nv 1 -1 0\nv 0 2 0\nf 1 2 3\n');
      await page.type('i1h');
      // A ray tests the one triangle, and visits the root of its mesh alone. That is a quarter of a
      // scale from 0 to 4, where viridis is #3b528b.
      await expect.poll(() => readout(page, 'Triangles tested')).toBe('1');
      expect(await readout(page, 'Nodes visited')).toBe('1');
      await expect.poll(() => middleColour(page)).toEqual(near([0x3b, 0x52, 0x8b], -0.7));
    });

    test('path traces a diffuse floor to its albedo times the sky', async () => {
      const [albedo, sky] = [[0.5, 0.25, 0.75], 2];
      await openText(page, 'floor.gltf', floorGltf(albedo));
      await page.type('i3');
      await drop(page, 'sky.hdr', radianceFile([255, 255, 255, 129]));
      await expect.poll(() => readout(page, 'Environment')).toBe('sky.hdr');
      await expect.poll(() => readout(page, 'Samples')).toMatch(/^[1-9]/);
      await page.type('i');

      const [width, height] = [2, 32];
      const pixels = await page.call(
        async (request) => [...(await window.boxwood.render(request))],
        { width, height, samples: 256 },
      );
      const middle = pixels.slice(4 * width * 12, 4 * width * 20);
      const sumOf = (channel) =>
        middle.reduce((sum, value, at) => (at % 4 === channel ? sum + value : sum), 0);
      const mean = [0, 1, 2].map((channel) => sumOf(channel) / (middle.length / 4));
      expect(mean).toEqual(
        near(
          albedo.map((share) => share * sky),
          2,
        ),
      );
    });

    test('keeps an annotation over a reload', async () => {
      async function showPlan() {
        await openHollow();
        await page.type('n');
        const isSettled = () =>
          document.querySelector('#plan')?.getAttribute('aria-busy') === 'false';
        await expect.poll(() => page.call(isSettled)).toBe(true);
      }
      const field = () => page.call(() => document.querySelector('[aria-label=Text]').value);

      await showPlan();
      await click(page, 'button', 'Pin');
      await click(page, '#plan');
      await page.type('Kept\n');
      expect(await faultsOf(page)).toEqual([]);

      await loadViewer(page);
      await showPlan();
      expect(await field()).toBe('');
      // This key selects the next annotation, once the stored ones have been read.
      await expect.poll(() => page.type('.').then(field)).toBe('Kept');
    });
  });
});
