// If a fingerprint changes, users no longer find the annotations that they have stored.

import { beforeAll, expect, test } from 'vitest';
import { cubeFaces, toObj, toPly, toPlyCloud, toStl } from '../../cli/files.js';
import { callInPage, useBrowser } from '../../support/browser.js';

const openPage = useBrowser();
let page;
beforeAll(async () => {
  page = await openPage();
});

const row = (count, [x, y, z]) =>
  Array.from({ length: count }, (_, step) => cubeFaces(0.125, [x + step / 3, y, z])).flat();
const site = row(20, [500_000.1, 5_000_000.1, 7]);
const marker = row(1, [0.3, 0.7, 0.1]);
const both = [...site, ...marker];
const objects = `o A\n${toObj(both)}l 1 2\no Lost\nv nan 0 0\np -1\no B\n${toObj(marker)}`;

test.each([
  ['near.obj', '78419a4f68945d43', toObj(marker)],
  ['near.stl', '7b07222539695764', toStl(marker)],
  ['far.obj', '15fad6482f751b3a', toObj(site)],
  ['far.stl', 'ee39d0bad98c33bd', toStl(site)],
  ['islands.obj', 'daaebbe5d7b35652', toObj(both)],
  ['islands.ply', 'daaebbe5d7b35652', toPly(both)],
  ['islands.stl', 'ae9f11c555433c3b', toStl(both)],
  ['cloud-islands.ply', 'daaebbe5d7b35652', toPlyCloud(both.flat())],
  ['object-islands.obj', '1a104e17708dfcba', objects],
])('%s has the fingerprint %s', async (name, fingerprint, text) => {
  const files = { [name]: text };
  const model = await callInPage(page, 'tests/browser/files/loader-page.ts', 'inspect', files);
  expect(model.fingerprint).toBe(fingerprint);
});
