import { readFileSync } from 'node:fs';
import { createRoot, events, extend } from '@react-three/fiber/dist/react-three-fiber.esm.js';
import { accelerateRaycasts } from 'boxwood-bvh/three';
import { act, createElement as h } from 'react';
import * as THREE from 'three';
import { expect, test, vi } from 'vitest';

const page = readFileSync(new URL('../../docs/three.md', import.meta.url), 'utf8');
const [, recipe] =
  /^## React Three Fiber$.*?^```jsx\n(.*?)^<Canvas onCreated=\{onCreated\}>/ms.exec(page);
const onCreated = new Function(
  'accelerateRaycasts',
  `${recipe.replace(/^import .*/m, '')} return onCreated`,
)(accelerateRaycasts);

test("the docs' recipe accelerates the children that are there, and those that come later", async () => {
  vi.stubGlobal('IS_REACT_ACT_ENVIRONMENT', true);
  extend(THREE);
  const canvas = new EventTarget();
  const root = createRoot(canvas);
  const gl = { domElement: canvas, render() {}, setSize() {}, setPixelRatio() {} };
  const size = { width: 100, height: 100, top: 0, left: 0 };
  await root.configure({ gl, size, events, onCreated, frameloop: 'never', dpr: 1 });

  const bruteForce = vi.spyOn(THREE.Mesh.prototype, '_computeIntersections');
  let picked;
  const cube = (name, z, depth = 1) =>
    h(
      'mesh',
      {
        key: name,
        name,
        position: [0.1, 0.2, z],
        onPointerDown: ({ object, distance }) => picked.push([object.name, distance]),
      },
      h('boxGeometry', { args: [1, 1, depth] }),
    );
  async function pick(...children) {
    await act(async () => root.render(h('group', null, children)));
    // No frame is drawn, so nothing else brings the matrices up to date.
    root
      .render(h('group', null, children))
      .getState()
      .scene.updateMatrixWorld();
    picked = [];
    canvas.dispatchEvent(Object.assign(new Event('pointerdown'), { offsetX: 50, offsetY: 50 }));
    return Object.fromEntries(picked);
  }
  const nested = (...children) => h('group', { key: 'nested' }, children);

  expect(await pick(cube('first', 0))).toEqual({ first: 4.5 });
  expect(await pick(cube('before', 2), cube('first', 0), nested())).toEqual({
    before: 2.5,
    first: 4.5,
  });
  expect(await pick(cube('first', 0, 2), nested(cube('deep', -3)))).toEqual({
    first: 4,
    deep: 7.5,
  });
  expect(bruteForce).not.toHaveBeenCalled();
});
