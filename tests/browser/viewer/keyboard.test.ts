import { expect, test } from 'vitest';
import { nextFrames, openText, readout, readoutNumbers, useViewer } from '../../support/viewer.js';
import { stored } from '../plan/plan-page.js';
import { cube } from './models.js';
import { near, pick } from './picking.js';

const openViewer = useViewer();

/** The cube from the front, and ways to work the page without a pointer. */
async function openCube() {
  const page = await openViewer({ viewport: { width: 360, height: 440 } });
  await openText(page, 'cube.obj', cube('Box'));
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const hasFocus = (control) => control.evaluate((element) => element === document.activeElement);
  const tabBackTo = async (control) => {
    for (let stop = 0; stop < 30 && !(await hasFocus(control)); stop++) await press('Shift+Tab');
    expect(await hasFocus(control)).toBe(true);
  };
  await press('1');
  return { page, press, hasFocus, tabBackTo };
}

test('keys turn the view, choose tools and tabs, and pick and measure at the crosshair', async () => {
  const { page, press, tabBackTo } = await openCube();
  const middle = async () => (await pick(page)).point;
  expect(await middle()).toEqual(near([0, 0, 1]));
  await press(...Array(6).fill('ArrowRight'));
  expect(await middle()).toEqual(near([1, 0, 1]));
  await press('u', '3');
  expect(await middle()).toEqual(near([0, 0, 1]));
  await press('1');
  expect(await middle()).toEqual(near([0, -1, 0]));

  await press('5', 'p', 'Enter');
  expect(await readout(page, 'Normal')).toBe('0, -1, 0');

  // From a button, the arrows take the focus back to the view.
  await press('m');
  await tabBackTo(page.getByRole('button', { name: 'Distance' }));
  const label = () =>
    page
      .locator('.scene-labels')
      .getByText(/Edge|Face/)
      .textContent();
  await press('Shift+ArrowRight');
  expect([await page.locator('#crosshair').isVisible(), await label()]).toEqual([true, 'Face']);
  for (const arrow of ['Shift+ArrowRight', 'Shift+ArrowLeft']) {
    await press(arrow, arrow);
    for (let step = 0; step < 40 && !/Edge/.test(await label()); step++) await press(arrow);
    await press('Enter');
  }
  expect(await page.locator('.measurements strong').textContent()).toBe('2');
  await page.mouse.move(100, 200);
  expect(await page.locator('#crosshair').isVisible()).toBe(false);

  await openText(page, 'bad.obj', 'f 1 2 3').catch(() => {});
  expect(await page.getByRole('alert').count()).toBe(1);
  await press('Escape');
  expect(await page.getByRole('alert').count()).toBe(0);

  await press('?');
  expect(await page.getByRole('dialog').textContent()).toMatch(/In Measure\s*Ctrl\+Z[^]*Probe/);
  await press('Escape');
  expect(await page.getByRole('dialog').count()).toBe(0);

  const selected = page.getByRole('tab', { selected: true });
  await tabBackTo(selected);
  await press('End');
  expect(await selected.textContent()).toBe('Plan');
  await press('ArrowRight');
  expect(await selected.textContent()).toBe('Inspect');

  // The plan neither lists nor takes the keys of the 3D view that it hides.
  await press('n', '5', '?');
  expect(await page.getByRole('dialog').textContent()).not.toContain('Orthographic');
  expect(await page.locator('#orthographic').getAttribute('aria-pressed')).toBe('true');
});

test('keys tilt a section, set a threshold, rebuild the tree and annotate the plan', async () => {
  const { page, press, hasFocus, tabBackTo } = await openCube();
  await press('s');
  await tabBackTo(page.getByRole('button', { name: 'Turn' }));
  // On the way from 0, 0, 1 to 0, 1, 1 the fields hold a normal of no length.
  await press('Enter', 'Tab', 'Tab', 'Tab', 'Tab', '0', 'Shift+Tab', '1');
  expect(await readout(page, 'Area')).toBe('4');
  await press('Tab', '1');
  expect(Number(await readout(page, 'Area'))).toBeCloseTo(4 * Math.SQRT2, 3);

  await press('Escape', 'w');
  const threshold = page.getByLabel('Threshold', { exact: true });
  await threshold.fill('5');
  // That is past the slider's end, which must not run on ahead of it.
  await press('Shift+Tab', 'End', 'End');
  expect(await threshold.inputValue()).toBe('5');

  await press('h');
  await tabBackTo(page.getByLabel('Split'));
  await press('ArrowDown');
  await page.locator('.job').waitFor({ state: 'detached' });
  expect(await hasFocus(page.getByLabel('Split'))).toBe(true);

  await press('Shift+Tab', 'n');
  // Entered with everything hidden, the plan frames what is then shown.
  await press('i', 'l', 'ArrowDown', 'x', 'l', 'u', 'u', 'n');
  await nextFrames(page);
  await press('0');
  await tabBackTo(page.getByRole('button', { name: 'Pin' }));
  await press('Enter', 'Enter', 'A', 'Enter');
  await tabBackTo(page.getByRole('button', { name: 'Dimension' }));
  await press('Enter', 'ArrowUp', 'Enter', 'ArrowRight', 'ArrowRight');
  expect(Math.hypot(...(await readoutNumbers(page, 'Pointer X, Z')))).toBeLessThan(1.5);
  await press('Enter', 'Enter', '.', 'F2', 'End', 'B', 'Escape', ',', 'F2', 'C');
  expect(await stored(page)).toMatchObject([
    { type: 'pin', text: 'AB' },
    { type: 'dimension', text: 'C' },
  ]);
});
