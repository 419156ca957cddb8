import { expect, test } from 'vitest';
import { callInPage, useBrowser } from '../../support/browser.js';
import { CGAL_SUITES } from '../../support/cgal-vectors.js';

const openPage = useBrowser();

test("trees built and queried in workers give CGAL's answers", async () => {
  const page = await openPage();
  const faults = await callInPage(
    page,
    'tests/browser/files/conformance-page.ts',
    'faultsThroughWorkers',
  );
  expect(faults).toEqual(Object.fromEntries(CGAL_SUITES.map(({ name }) => [name, []])));
});
