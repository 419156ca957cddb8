import { expect, test } from 'vitest';
import { callInPage, useBrowser } from '../../support/browser.js';

const openPage = useBrowser();
const call = async (...args) =>
  callInPage(await openPage(), 'tests/browser/package/policy-page.ts', ...args);

test('a policy that refuses WebAssembly changes no answer, in the page or its workers', async () => {
  const allowed = await call(
    'useLibrary',
    "script-src 'self' 'wasm-unsafe-eval'; worker-src blob:",
  );
  const refused = await call('useLibrary', "script-src 'self'; worker-src blob:");
  expect(allowed.kernel).toEqual({ used: true });
  expect(refused.kernel.reason).toMatch(/^WebAssembly was refused: .*Content Security Policy/i);
  expect(refused.answers).toEqual(allowed.answers);
  expect(refused.answers.picked).toBe(4);
});

test('a policy that refuses the embedded worker is named, and a script of your own runs', async () => {
  expect(await call('startWorkers', "script-src 'self'")).toEqual([
    expect.stringMatching(/^WorkerStoppedError: .*worker-src.*createWorker/),
    12,
  ]);
});
