import { beforeAll, describe, expect, test } from 'vitest';
import { callInPage, useBrowser } from '../../support/browser.js';

// Every image here is traced within 16 texture units and 4,096 texels a side, without float
// blending or float filtering, and is checked for pixels that are not finite.
const openPage = useBrowser();
let page;
beforeAll(async () => {
  page = await openPage();
});
const run = (...args) => callInPage(page, 'tests/browser/webgl/physics-page.ts', ...args);

function expectWithin(values, expected, share, floor = 0) {
  expect(values).toHaveLength(expected.length);
  values.forEach((value, at) => {
    const message = `${value} for ${expected[at]} at ${at}`;
    expect(Math.abs(value - expected[at]), message).toBeLessThanOrEqual(
      share * expected[at] + floor,
    );
  });
}

test.each([
  ['diffuse', { specularIntensity: 0 }],
  ['glossy', {}],
  ['metal', { metalness: 1 }],
  ['glass', { transmission: 1, thickness: 1 }],
  ['diamond', { transmission: 1, thickness: 1, ior: 2.42 }],
  ['thin glass', { transmission: 1 }],
  ['mixed and coated', { metalness: 0.3, transmission: 0.5, thickness: 1, clearcoat: 1 }],
])('a white furnace hides a %s ball to within 2%%', async (_, material) => {
  const means = await run('furnace', material, [0, 0.25, 0.5, 1]);
  expectWithin(means, [1, 1, 1, 1], 0.02);
});

describe('a diffuse floor has the closed form', () => {
  /** The radiance in each pixel, from the irradiance at 16 × 16 points of it. */
  function floorImage(irradiance) {
    return Array.from({ length: 64 }, (_, pixel) => {
      let sum = 0;
      for (let point = 0; point < 256; point++) {
        const x = (pixel % 8) + ((point % 16) + 0.5) / 16;
        const y = Math.floor(pixel / 8) + (Math.floor(point / 16) + 0.5) / 16;
        sum += irradiance(x / 2 - 2, y / 2 - 2);
      }
      return ((0.5 / Math.PI) * sum) / 256;
    });
  }
  const inverseSquare = (x, y) => (10 * 2) / Math.hypot(x, y, 2) ** 3;

  test.each(['point', 'many'])('under a point light (%s)', async (kind) => {
    expectWithin(await run('litFloor', kind), floorImage(inverseSquare), 0.005);
  });

  test('under a spot light', async () => {
    const inCone = (x, y) => Number(Math.hypot(x, y) < 2 * Math.tan(Math.PI / 6));
    const expected = floorImage((x, y) => inCone(x, y) * inverseSquare(x, y));
    // The floor is for the pixels that the cone's edge crosses.
    expectWithin(await run('litFloor', 'spot'), expected, 0.005, 0.006);
  });

  test('under a directional light', async () => {
    expectWithin(
      await run('litFloor', 'sun'),
      floorImage(() => 3 * 0.8),
      0.001,
    );
  });

  test('under an area light', async () => {
    // The form factor of a parallel rectangle that has one corner straight above the point.
    const side = (a, b) => (a / Math.hypot(a, 2)) * Math.atan(b / Math.hypot(a, 2));
    const corner = (a, b) => (side(a, b) + side(b, a)) / (2 * Math.PI);
    const formFactor = (x, y) =>
      corner(1 - x, 1 - y) + corner(1 + x, 1 - y) + corner(1 - x, 1 + y) + corner(1 + x, 1 + y);
    const expected = floorImage((x, y) => Math.PI * 5 * formFactor(x, y));
    expectWithin(await run('litFloor', 'area'), expected, 0.02);
  });
});

test('light sampling, BSDF sampling and both together converge to one image', async () => {
  const [both, lights, bsdf] = await run('bySampling', ['both', 'lights', 'bsdf']);
  expect(Math.min(...both)).toBeGreaterThan(0.02);
  expect(lights).not.toEqual(bsdf);
  expectWithin(lights, both, 0.03);
  expectWithin(bsdf, both, 0.03);
});

describe('one scene gives one image', () => {
  let reference;
  beforeAll(async () => {
    reference = await run('placedStillLife', 1, 0);
  });

  test.each([
    [1e-4, 0],
    [1e4, 0],
    [1, 4e6],
  ])('at a scale of %d, moved by %d', async (scale, shift) => {
    const image = await run('placedStillLife', scale, shift);
    // The random numbers are the same, so only the few paths that rounding tips over can differ.
    const gaps = image.map((value, at) => Math.abs(value - reference[at]));
    expect(new Set(reference).size).toBeGreaterThan(500);
    expect(gaps.filter((gap) => gap > 1e-3).length / gaps.length).toBeLessThan(0.02);
    expect(gaps.reduce((sum, gap) => sum + gap) / gaps.length).toBeLessThan(2e-4);
  });
});

test.each([1, 4])("a volume %d thick absorbs by Beer's law", async (thickness) => {
  const expected = [0.9, 0.5, 0.1].map((passed) => passed ** (thickness / 2));
  expectWithin(await run('throughSlab', thickness), expected, 0.005);
});

test("glass bends by Snell's law and reflects by Fresnel's", async () => {
  const tilt = Math.PI / 4;
  const inside = Math.asin(Math.sin(tilt) / 1.5);
  const across = (Math.sin(tilt - inside) / Math.sin(tilt + inside)) ** 2;
  const along = (Math.tan(tilt - inside) / Math.tan(tilt + inside)) ** 2;
  const { x, passed } = await run('refractedLamp', tilt);
  expect(x).toBeCloseTo(Math.sin(tilt - inside) / Math.cos(inside), 2);
  expectWithin([passed], [(1 - (across + along) / 2) ** 2], 0.02);
});
