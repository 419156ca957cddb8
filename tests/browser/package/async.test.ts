import { expect, test } from 'vitest';
import { callInPage, useBrowser } from '../../support/browser.js';

const openPage = useBrowser();
const call = async (name) =>
  callInPage(await openPage(), 'tests/browser/package/async-page.ts', name);

test('each tree is built once in the worker, and follows an edit made meanwhile', async () => {
  const { builds, keepsTree, progress, found, expected } = await call('buildWhileEditing');
  expect({ builds, keepsTree }).toEqual({ builds: 5, keepsTree: true });
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect(progress.at(-1)).toBe(1);
  expect(expected.length).toBeGreaterThan(4);
  expect(found).toEqual(expected);
});

test('a cancelled call rejects, and changes no raycast', async () => {
  expect(await call('cancel')).toEqual({ error: 'AbortError', isAccelerated: false });
});
