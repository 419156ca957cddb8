import { expect, inject, vi } from 'vitest';

/** Loads the viewer, waits for its first model, and from then on keeps its uncaught errors. */
export async function loadViewer(page) {
  await page.goto(`${inject('viewerUrl')}?model=assets/cornell-room.glb`);
  await page.call(() => {
    window.uncaught = [];
    addEventListener('error', ({ message }) => window.uncaught.push(message));
    addEventListener('unhandledrejection', ({ reason }) => window.uncaught.push(String(reason)));
  });
  await vi.waitUntil(() => textOf(page, '#model-name, [role=alert]'), { timeout: 120_000 });
  expect(await faultsOf(page)).toEqual([]);
}

function textOf(page, selector) {
  return page.call(
    (selector) =>
      [...document.querySelectorAll(selector)].map((found) => found.textContent).join(''),
    selector,
  );
}

/** Uncaught errors, and the one that the page shows. */
export async function faultsOf(page) {
  const shown = await textOf(page, '[role=alert]');
  return [...(await page.call(() => window.uncaught)), shown].filter(Boolean);
}

export function openText(page, name, text) {
  return page.call((name, text) => window.boxwood.open([new File([text], name)]), name, text);
}

export function drop(page, name, bytes) {
  const dispatch = (name, bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    return dispatchEvent(new DragEvent('drop', { dataTransfer }));
  };
  return page.call(dispatch, name, [...bytes]);
}

/** The text beside a label in the tool's panel, or null. */
export function readout(page, label) {
  return page.call((label) => {
    const term = [...document.querySelectorAll('dt')].find((term) => term.textContent === label);
    return term?.nextElementSibling.textContent ?? null;
  }, label);
}

/** The middle of the first element of this kind that is shown, and has this text if one is given. */
function middleOf(page, selector, text = null) {
  const locate = (selector, text) => {
    const element = [...document.querySelectorAll(selector)].find(
      (found) => found.offsetWidth > 0 && (text === null || found.textContent === text),
    );
    element.scrollIntoView({ block: 'nearest' });
    const { x, y, width, height } = element.getBoundingClientRect();
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
  };
  return page.call(locate, selector, text);
}

export async function click(page, selector, text) {
  await page.click(...(await middleOf(page, selector, text)));
}

/** The RGB that the user sees in the middle of the 3D view. */
export async function middleColour(page) {
  const read = async (base64, [x, y]) => {
    const blob = await (await fetch(`data:image/png;base64,${base64}`)).blob();
    const pen = new OffscreenCanvas(1, 1).getContext('2d');
    pen.drawImage(await createImageBitmap(blob), -x, -y);
    return [...pen.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
  };
  return page.call(read, await page.screenshot(), await middleOf(page, '#view'));
}
