import { beforeAll, describe, expect, test } from 'vitest';
import { callInPage, useBrowser } from '../../support/browser.js';

const openPage = useBrowser();
let page;
beforeAll(async () => {
  page = await openPage();
});
const near = (values, digits = 2) => values.map((value) => expect.closeTo(value, digits));

describe('materials', () => {
  const run = (...args) => callInPage(page, 'tests/browser/webgl/materials-page.ts', ...args);

  test.each(['unlitAgainstRaster', 'litAgainstRaster'])(
    "look as in three.js's own: %s",
    async (name) => {
      const gaps = Object.entries(await run(name));
      expect(gaps).toHaveLength(9);
      expect(gaps.filter(([, gap]) => gap > 0.04)).toEqual([]);
    },
  );

  test('let light through by their opacity and their transmission', async () => {
    expect(await run('shadowsOfSheets')).toEqual(near([0.75, 1, 0.5]));
  });

  // From the specification of KHR_materials_clearcoat.
  const coatFresnel = (cosine) => 0.04 + 0.96 * (1 - cosine) ** 5;

  test.each([1, 0.5])('glow less under a clear coat of %d', async (clearcoat) => {
    const angles = [0, 1, 1.4];
    const expected = angles.map((angle) => 1 - clearcoat * coatFresnel(Math.cos(angle)));
    expect(await run('coatedLamp', clearcoat, angles)).toEqual(near(expected, 3));
  });

  test('shed less light from under a clear coat, however it is sampled', async () => {
    // The lamp is a disc of radius 3 at a height of 1. Rings of equal cos² give equal irradiance.
    const [rings, share] = [1000, 1 - 1 / (1 + 3 ** 2)];
    let expected = 0;
    for (let ring = 0.5; ring < rings; ring++) {
      expected += ((1 - coatFresnel(Math.sqrt(1 - (share * ring) / rings))) * share) / rings;
    }
    const samplings = ['both', 'lights', 'bsdf'];
    expect(await run('underCoatedLamp', samplings)).toEqual(near(samplings.map(() => expected)));
  });
});

describe('the tracer', () => {
  const run = (...args) => callInPage(page, 'tests/browser/webgl/tracer-page.ts', ...args);

  test('follows edits, moves, the cut and hiding, and rebuilds no tree', async () => {
    expect(await run('edit')).toEqual({ levels: near([0.5, 2, 1, 0.75, 0]), builds: 0 });
  });

  test('follows added, removed and edited meshes, and builds only the trees that it lacks', async () => {
    const expected = [
      [1.25, 1],
      [2, 0],
      [1, 0],
      [0.5, 1],
      [2, 1],
      [0, 0],
    ];
    expect(await run('restock')).toEqual(expected.map((step) => near(step)));
  });

  test('follows morph targets, bones and groups', async () => {
    expect(await run('repose')).toEqual(near([0.5, 0.25, 0.5, 1, 2]));
  });

  test('builds no tree for a skin that moves as a whole', async () => {
    expect(await run('carrySkin')).toEqual([true, true, true, false]);
  });

  test('leaves no geometry or texture on the GPU', async () => {
    expect(await run('leftovers')).toEqual([0, 0]);
  });

  test('follows an environment that a cube camera captures again', async () => {
    expect(await run('capturedSkies', [0.25, 0.75])).toEqual(near([0.25, 0.75]));
  });

  test('goes on after its canvas has had no height', async () => {
    expect(await run('collapseCanvas')).toBe(2);
  });

  test('is sharp only at the focus distance', async () => {
    const [focused, nearer] = await run('blurAt', [5, 2.5]);
    expect(focused).toBeLessThan(0.001);
    expect(nearer).toBeGreaterThan(0.25);
  });

  test('catches shadows on the ground, whose rim fades without noise', async () => {
    const { shadowed, lit, rim, without } = await run('groundLevels');
    expect(shadowed).toEqual([0, 0, 0, 1]);
    expect(lit[0]).toBeGreaterThan(0.2);
    expect(rim).toBeGreaterThan(0.1);
    expect(rim).toBeLessThan(0.9);
    expect(without).toEqual([0, 0, 0, 0]);
  });

  test('maps and turns the environment as three.js does', async () => {
    expect(await run('skies')).toEqual(near([2 * 2, 2 * 3, 2 * 60], 0));
  });

  test('denoises without blurring an edge of the albedo', async () => {
    for (const { noisy, denoised } of await run('denoise'))
      expect(denoised).toBeLessThan(noisy / 2);
  });

  test('takes images that are wider than the GPU allows', async () => {
    expect(await run('oversizedImages')).toEqual(near([128 / 255, 3]));
  });

  test('finishes a still in a hidden page, whose timers do not fire', async () => {
    expect(await run('renderWhileHidden')).toBeCloseTo(0.5);
  });

  test('refuses bad sizes, and can be cancelled', async () => {
    expect(await run('refusals')).toEqual([
      'RangeError: The width of an image must be a whole number from 1, not 0',
      'RangeError: The samples of an image must be a whole number from 1, not NaN',
      'RangeError: An image can have 4096 pixels a side, not 4 × 5000',
      expect.stringMatching(/^AbortError/),
    ]);
  });
});

describe('the picture', () => {
  const run = (...args) => callInPage(page, 'tests/browser/webgl/presenting-page.ts', ...args);

  test("shows the renderer's clear colour where there is no background", async () => {
    expect(await run('emptyPixels', [1, 0.4, 0])).toEqual([
      [32, 64, 128, 255],
      [32, 64, 128, 102],
      [0, 0, 0, 0],
    ]);
  });

  test('stops at its target, grades without tracing, and previews a move even when paused', async () => {
    // 188 and 137 are 0.5 and 0.25 in sRGB.
    expect(await run('runLive')).toEqual({
      hasPictureAtFirst: false,
      finished: [3, 1, 188],
      darker: [3, 137],
      pausedAndMoved: [true, 0],
      resumed: 3,
    });
  });

  test('is tone mapped and encoded where three.js would, and its background is not', async () => {
    const places = await run('againstRaster');
    expect(places.target.raster).toEqual(near([0.5, 3]));
    for (const [place, { traced, raster }] of Object.entries(places)) {
      expect.soft(traced, place).toEqual(near(raster));
    }
  });

  test("takes a tone mapping and an exposure in place of the renderer's", async () => {
    // These are 0.5, 0.25 and 0.5 / (1 + 0.5) in sRGB.
    expect(await run('gradedPictures')).toEqual([188, 137, 156]);
  });

  test('goes to the current face of a cube', async () => {
    expect(await run('drawToCubeFace')).toEqual({
      face: 3,
      reds: [0, expect.closeTo(127.5, -0.1)],
    });
  });

  test('of a heatmap is encoded once, behind an output buffer too', async () => {
    expect(await run('heatThroughOutputBuffer')).toBe(128);
  });
});

test('a lost context costs only time', async () => {
  const own = await openPage();
  const { before, after } = await callInPage(
    own,
    'tests/browser/webgl/tracer-page.ts',
    'loseContext',
  );
  expect(before[0].slice(0, 4)).toEqual(near([1, 128 / 255, 0, 1], 1));
  expect(after).toEqual(before);
});
