import { beforeAll, describe, expect, test } from 'vitest';
import { WEBGPU_ARGUMENTS } from '../../../scripts/chromium.js';
import { callInPage, useBrowser } from '../../support/browser.js';

const openPage = useBrowser(WEBGPU_ARGUMENTS);

function usePage(name) {
  let page;
  beforeAll(async () => {
    page = await openPage();
  });
  return (...args) => callInPage(page, `tests/browser/webgpu/${name}.ts`, ...args);
}

const about = (values) => values.map((value) => expect.closeTo(value, 3));
const matching = (pattern) => expect.stringMatching(pattern);

describe("in a user's own shader", () => {
  const run = usePage('tsl-page');

  test("every member of a hit agrees with three.js's raycast", async () => {
    const { found, expected } = await run('describeHits', 100);
    expect(new Set(expected.map((rows) => rows[3][0]))).toEqual(new Set([0, 1, 2]));
    expect(new Set(expected.map((rows) => rows[1][3]))).toEqual(new Set([0, 1]));
    expect(found).toEqual(about(expected.flat(2)));
  });

  test('the options choose which hit is found', async () => {
    const cases = [
      [{}, [0, 1]],
      [{ speed: 4 }, [0, 0.25]],
      [{ near: 1.5 }, [1, 2]],
      [{ far: 0.5 }, [-1, 99]],
      [{ near: 1.5, far: 2.5, stops: true }, [1, 2]],
      [{ rays: 2 }, [1, 2]],
      [{ onlyFront: true }, [1, 2]],
      [{ ceiling: -1.5 }, [2, 3]],
      [{ alpha: 0 }, [-1, 99]],
    ];
    const results = await run(
      'applyOptions',
      cases.map(([options]) => options),
    );
    expect(results).toEqual(cases.map(([, expected]) => about(expected)));
  });

  test('points are in world coordinates, or relative to the origin if that is asked for', async () => {
    const answer = { distance: expect.closeTo(5, 3), isHit: 1, isNearHit: 0 };
    expect(await run('askFarAway', false)).toEqual({ origin: 0, z: 1000, ...answer });
    expect(await run('askFarAway', true)).toEqual({ origin: 1000, z: 0, ...answer });
  });

  test('two trees work side by side, in functions and loops too', async () => {
    expect(await run('useTwoTrees')).toEqual(about([10 + 3 + 10, 7, 0.5, 0]));
  });

  test('a lit material queries in its vertex stage and in its fragment stage', async () => {
    expect(await run('useInBothStages')).toBeCloseTo(3);
  });

  test('shaders follow a scene that needs a larger stack', async () => {
    const layers = 2 ** 15;
    expect(await run('outgrowStack', layers)).toEqual({
      before: [2, 2, 2],
      after: [2, 2, 2].map((count) => count + layers),
      inits: 1,
    });
  });
});

describe('clear errors', () => {
  const run = usePage('errors-page');

  test('for a renderer of the wrong kind', async () => {
    const onlyWebGl = (name) =>
      matching(`^TypeError: ${name} .* only on a WebGLRenderer.*/webgpu$`);
    expect(await run('giveWrongRenderers')).toEqual({
      textures: onlyWebGl('TreeTextures'),
      queries: onlyWebGl('GpuQueries'),
      heatmap: onlyWebGl('TraversalHeatmap'),
      tracer: onlyWebGl('PathTracer'),
      webgl: matching(/^TypeError: GpuQueries .* takes a WebGPURenderer/),
      early: matching(/await renderer\.init\(\)/),
      fallback: matching(/has fallen back to WebGL2/),
    });
  });

  test('for wrong arguments', async () => {
    expect(await run('giveWrongArguments')).toEqual({
      cloud: 'TypeError: Only a tree of triangles can be copied to the GPU',
      array: 'TypeError: origin must be a TSL node or a Vector3',
      side: 'TypeError: A ray takes no option side',
      far: 'TypeError: closestPoint takes no option far',
      nan: 'RangeError: far must not be NaN',
    });
  });

  test("for the device's limits", async () => {
    expect(await run('exceedLimits')).toEqual({
      size: matching(/^RangeError: .* 9,600 distinct triangles.* holds 4,096\. .*requiredLimits/),
      count: matching(/^RangeError: This compute shader needs at least 9 storage .* allows 8\./),
    });
  });

  test('for a call that is disposed of, while calls that overlap each get their answer', async () => {
    expect(await run('overlapCalls')).toEqual({
      distances: [1, 2, 3],
      disposed: 'Error: This GpuQueries has been disposed',
    });
  });

  test('for a shader that fails and a device that is lost', async () => {
    expect(await run('breakDevice')).toEqual({
      first: matching(/could not run a shader: [^]*noSuchFunction/),
      second: matching(/could not run a shader/),
      other: 1,
      lost: matching(/device was lost/),
    });
  });
});
