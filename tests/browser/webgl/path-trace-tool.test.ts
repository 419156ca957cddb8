import { readFileSync } from 'node:fs';
import { DataTexture, FloatType, RGBAFormat } from 'three';
import { EXRExporter } from 'three/addons/exporters/EXRExporter.js';
import { expect, test } from 'vitest';
import {
  canvasPixels,
  canvasPoint,
  chooseTool,
  nextFrames,
  openText,
  readout,
  readoutNumbers,
  useViewer,
} from '../../support/viewer.js';
import { radianceFile } from './radiance-file.js';

const openViewer = useViewer();

const samplesOf = async (page) => (await readoutNumbers(page, 'Samples'))[0];
const brightness = (pixels) => pixels.reduce((sum, value) => sum + value) / pixels.length;

function render(page, side, samples) {
  return page.evaluate(async (request) => [...(await window.boxwood.render(request))], {
    width: side,
    height: side,
    samples,
  });
}

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...bytes]],
  );
  await page.dispatchEvent('#view', 'drop', { dataTransfer });
}

test('counts samples, pauses, restarts on a drag, focuses on a click and saves a PNG', async () => {
  // A quarter of the pixels, with room for the panels all the same.
  const page = await openViewer({ viewport: { width: 800, height: 480 }, deviceScaleFactor: 0.5 });
  await chooseTool(page, 'Path trace');
  await page.getByLabel('Bounces').fill('2');
  await page.getByLabel('Target samples').fill('2');
  await expect.poll(() => readout(page, 'Samples')).toBe('2 of 2');

  const plain = brightness(await canvasPixels(page));
  await page.getByLabel('Exposure').fill('-3');
  expect(brightness(await canvasPixels(page))).toBeLessThan(0.8 * plain);
  expect(await samplesOf(page)).toBe(2);

  await page.getByRole('button', { name: 'Pause' }).click();
  await page.mouse.move(...(await canvasPoint(page, 0, 0)));
  await page.mouse.down();
  await page.mouse.move(...(await canvasPoint(page, 0.05, 0)), { steps: 2 });
  await page.mouse.up();
  await nextFrames(page, 5);
  expect(await samplesOf(page)).toBeLessThan(2);

  await page.getByLabel('Lens blur').fill('3');
  const focusAt = async (x, y) => {
    await page.mouse.click(...(await canvasPoint(page, x, y)));
    await nextFrames(page);
    return (await readoutNumbers(page, 'Focus distance'))[0];
  };
  expect(await focusAt(0, -0.5)).toBeLessThan(await focusAt(-0.1, 0.3));
  await page.getByRole('button', { name: 'Resume' }).click();
  await expect.poll(() => readout(page, 'Samples')).toBe('2 of 2');

  await page.getByLabel('Width').fill('50');
  await page.getByLabel('Height').fill('30');
  const saved = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save PNG' }).click();
  expect((await saved).suggestedFilename()).toBe('cornell-room.png');
  const png = readFileSync(await (await saved).path());
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([
    'PNG',
    50,
    30,
  ]);
});

test('window.boxwood.render sees the room, and the environment that was dropped', async () => {
  const page = await openViewer({ viewport: { width: 240, height: 240 } });
  await page.keyboard.press('1');
  const room = await render(page, 16, 8);
  const pixel = (x, y) => room.slice((y * 16 + x) * 4, (y * 16 + x + 1) * 4);
  const row = Array.from({ length: 16 }, (_, x) => pixel(x, 8));
  expect(room.every(Number.isFinite)).toBe(true);
  expect(row.findIndex(([red, green]) => red > 2 * green)).toBeOneOf([1, 2, 3, 4, 5]);
  expect(row.findLastIndex(([red, green]) => green > 1.5 * red)).toBeOneOf([10, 11, 12, 13, 14]);

  const hdr = radianceFile([128, 64, 32, 130]);
  const texels = new Float32Array(32).map((_, at) => [0.25, 0.5, 4, 1][at % 4]);
  const exr = await new EXRExporter().parse(new DataTexture(texels, 4, 2, RGBAFormat, FloatType));
  for (const [name, bytes, colour] of [
    ['warm.hdr', hdr, [2, 1, 0.5, 1]],
    ['cold.EXR', exr, [0.25, 0.5, 4, 1]],
  ]) {
    await drop(page, name, bytes);
    await expect.poll(() => readout(page, 'Environment')).toBe(name);
    const topRight = (await render(page, 32, 1)).slice(-4);
    expect(topRight).toEqual(colour.map((value) => expect.closeTo(value, 1)));
  }

  await drop(page, 'blinding.hdr', radianceFile([128, 128, 128, 139]));
  await expect.poll(() => page.getByLabel('Exposure').inputValue()).toBe('-10');

  await drop(page, 'broken.hdr', Buffer.from('not an image\n'));
  await expect
    .poll(() => page.getByRole('alert').textContent())
    .toMatch(/broken\.hdr cannot be read/);
  expect(await readout(page, 'Environment')).toBe('blinding.hdr');

  for (const [name, bytes] of Object.entries({
    'third.hdr': hdr.subarray(0, -20),
    'third.exr': exr.subarray(0, 100),
  })) {
    await drop(page, name, bytes);
    await expect
      .poll(() => page.getByRole('alert').textContent())
      .toContain(`${name} cannot be read as an environment: the file is cut short`);
    expect(await readout(page, 'Environment')).toBe('blinding.hdr');
  }
});

const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';

/** The Path trace tab on one triangle, paused, so that the page has time to spare. */
async function openPaused() {
  const page = await openViewer({ viewport: { width: 800, height: 480 }, deviceScaleFactor: 0.25 });
  await openText(page, 'triangle.obj', TRIANGLE);
  await chooseTool(page, 'Path trace');
  await page.getByRole('button', { name: 'Pause' }).click();
  return page;
}

const sizeOf = (page) =>
  Promise.all(['Width', 'Height'].map(async (side) => +(await page.getByLabel(side).inputValue())));

test('a number field reads a comma rightly, and marks text that is no number', async () => {
  const page = await openPaused();
  const typeIn = async (label, text) => {
    const field = page.getByLabel(label);
    await field.clear();
    await field.pressSequentially(text);
    const isValid = await field.evaluate((input) => input.validity.valid);
    await field.blur();
    return [await field.inputValue(), isValid];
  };
  expect(await typeIn('Width', '1,920')).toEqual(['1920', true]);
  expect(await typeIn('Intensity', '1,25')).toEqual(['1.25', true]);
  expect(await typeIn('Width', '640x480')).toEqual(['640', false]);
});

/** The size of a downloaded PNG, and the RGBA of its top left pixel. */
async function inspectPng(page, download) {
  const base64 = readFileSync(await download.path(), 'base64');
  return page.evaluate(async (base64) => {
    const blob = await (await fetch(`data:image/png;base64,${base64}`)).blob();
    const image = await createImageBitmap(blob);
    const pen = new OffscreenCanvas(1, 1).getContext('2d');
    pen.drawImage(image, 0, 0);
    return { size: [image.width, image.height], corner: [...pen.getImageData(0, 0, 1, 1).data] };
  }, base64);
}

test('a PNG is saved once, as it was asked for, whatever the user does meanwhile', async () => {
  const page = await openPaused();
  const downloads = [];
  page.on('download', (download) => downloads.push(download.suggestedFilename()));
  await drop(page, 'grey.hdr', radianceFile([255, 255, 255, 128]));
  await expect.poll(() => readout(page, 'Environment')).toBe('grey.hdr');
  await page.getByLabel('Ground').uncheck();
  await page.getByLabel('Tone mapping').selectOption('None');
  await page.getByLabel('Exposure').fill('-2');
  await page.getByLabel('Target samples').fill('2');

  // The picture cannot finish while the GPU seems to be busy.
  await page.evaluate(() => {
    document.querySelector('#view').getContext('webgl2').getSyncParameter = () => 0;
  });
  const saved = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save PNG' }).dblclick();
  await page.getByRole('button', { name: 'Saving…' }).press('Enter');
  await page.getByRole('button', { name: 'Back to the studio' }).click();
  await chooseTool(page, 'Overview');
  await openText(page, 'other.obj', TRIANGLE);
  expect(await page.getByText('Tracing the picture').count()).toBe(1);
  expect(downloads).toEqual([]);
  await page.evaluate(() => {
    delete document.querySelector('#view').getContext('webgl2').getSyncParameter;
  });

  // The sky is 1, and 137 is a quarter in sRGB.
  expect((await inspectPng(page, await saved)).corner).toEqual([137, 137, 137, 255]);
  await chooseTool(page, 'Path trace');
  await page.getByRole('button', { name: 'Save PNG' }).waitFor();
  expect(downloads).toEqual(['triangle.png']);
});

test("the PNG has the view's shape unless a size was typed, and a typed size is kept", async () => {
  const page = await openPaused();
  await page.getByLabel('Target samples').fill('1');
  async function resize(width, height) {
    await page.setViewportSize({ width, height });
    await nextFrames(page, 3);
    return page.locator('#view').evaluate((canvas) => [canvas.width, canvas.height]);
  }
  async function savedSize() {
    const saved = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Save PNG' }).click();
    return (await inspectPng(page, await saved)).size;
  }

  const before = await sizeOf(page);
  const view = await resize(1000, 400);
  expect(view).not.toEqual(before);
  expect([await sizeOf(page), await savedSize()]).toEqual([view, view]);

  await page.getByLabel('Width').fill('50');
  expect(await sizeOf(page)).toEqual([50, Math.round((50 * view[1]) / view[0])]);
  await page.getByLabel('Height').fill('70');
  await chooseTool(page, 'Overview');
  const last = await resize(900, 600);
  await chooseTool(page, 'Path trace');
  expect([await sizeOf(page), await savedSize()]).toEqual([
    [50, 70],
    [50, 70],
  ]);

  await page.getByRole('button', { name: 'Use the view’s size' }).click();
  expect(await sizeOf(page)).toEqual(last);
});

test('an exposure that the user has set stays, until it is made automatic again', async () => {
  const page = await openPaused();
  const exposure = () => page.getByLabel('Exposure').inputValue();
  const blind = () => drop(page, 'blinding.hdr', radianceFile([128, 128, 128, 139]));
  await blind();
  await expect.poll(exposure).toBe('-10');
  await page.getByRole('button', { name: 'Back to the studio' }).click();
  await expect.poll(exposure).toBe('0');

  await blind();
  await expect.poll(exposure).toBe('-10');
  await page.getByLabel('Exposure').fill('-3');
  for (const change of [
    () => page.getByRole('button', { name: 'Back to the studio' }).click(),
    () => openText(page, 'other.obj', TRIANGLE),
    blind,
  ]) {
    await change();
    await nextFrames(page);
    // This is asked for after any metering, and has more samples.
    await render(page, 32, 16);
    expect(await exposure()).toBe('-3');
  }
  await page.getByRole('button', { name: 'Automatic exposure' }).click();
  await expect.poll(exposure).toBe('-10');
});

test('a double-click leaves the focus on the point that was chosen', async () => {
  const page = await openPaused();
  await page.getByLabel('Lens blur').fill('3');
  await openText(page, 'ramp.obj', 'v -4 -4 4\nv 4 -4 4\nv 4 4 -4\nv -4 4 -4\nf 1 2 3 4\n');
  await page.locator('#view').press('1');
  const focusDistance = async () => {
    await nextFrames(page);
    return (await readoutNumbers(page, 'Focus distance'))[0];
  };
  await page.mouse.click(...(await canvasPoint(page, 0, -0.2)));
  const chosen = await focusDistance();
  // The camera slides sideways, which changes no depth.
  await page.mouse.dblclick(...(await canvasPoint(page, 0, 0.1)));
  expect(await focusDistance()).toBe(chosen);
});

test('the point in focus stays when a model is added', async () => {
  const page = await openPaused();
  await page.getByLabel('Lens blur').fill('3');
  await page.locator('#view').press('1');
  await page.mouse.click(...(await canvasPoint(page, -0.1, -0.2)));
  await nextFrames(page);
  const behind = 'v 0 0 -2\nv 1 0 -2\nv 0 1 -2\nf 1 2 3\n';
  const file = { name: 'behind.obj', mimeType: 'text/plain', buffer: Buffer.from(behind) };
  await page.setInputFiles('#add-picker', file);
  await page.locator('#model-name', { hasText: 'behind.obj' }).waitFor();

  // The middle of both models, which is in focus by default, is now 1 behind the first.
  await nextFrames(page);
  const [kept] = await readoutNumbers(page, 'Focus distance');
  await page.mouse.click(...(await canvasPoint(page, -0.1, -0.2)));
  await nextFrames(page);
  expect((await page.evaluate(() => window.boxwood.pick(-0.1, -0.2))).point[2]).toBeCloseTo(0);
  expect((await readoutNumbers(page, 'Focus distance'))[0]).toBeCloseTo(kept, 2);
});
