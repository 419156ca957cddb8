import { beforeAll, expect, test } from 'vitest';
import { callInPage, useBrowser } from '../../support/browser.js';
import { testShaderCompiler } from './compiler-suite.js';

const openPage = useBrowser();
let page;
beforeAll(async () => {
  page = await openPage();
});
const run = (...args) => callInPage(page, 'tests/browser/webgl/driver-page.ts', ...args);

testShaderCompiler((...args) => callInPage(page, ...args));

test('every call throws if the driver refuses its first draw', async () => {
  const message = 'The graphics driver could not run a shader: WebGL error 0x501';
  expect(await run('failToDraw')).toEqual({ messages: Array(16).fill(message), isRestored: true });
});

test("an error of the page's own is not taken for the shader's", async () => {
  expect(await run('castAfterUnrelatedError')).toBeCloseTo(3, 5);
});

test('a compilation is announced a step before the draw that may block', async () => {
  expect(await run('compilingStates')).toEqual({
    heatmap: [true, true, false],
    tracer: [true, true, false],
    moved: [false, false, false],
    glazed: [true, false],
  });
});

test('a texel of the sky that is negative or NaN counts as black', async () => {
  const [black, ...others] = await run('underFaultySky', [0, -5, NaN]);
  expect(black).toBeCloseTo(0.5, 1);
  expect(others).toEqual([black, black]);
});
