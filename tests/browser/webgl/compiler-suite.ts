import { expect, test } from 'vitest';

/**
 * The tests whose outcome depends on the shader compiler, so that each browser can run them.
 * `callModule(path, name, ...arguments)` calls an export inside a page.
 */
export function testShaderCompiler(callModule) {
  const run = (...args) => callModule('tests/browser/webgl/driver-page.ts', ...args);

  test("every call throws the driver's log if its shader does not compile", async () => {
    const log = expect.stringMatching(/could not compile a shader: .*undeclaredName/s);
    expect(await run('failToCompile')).toEqual({ messages: Array(16).fill(log), isRestored: true });
  });

  test('glass keeps its light if the compiler folds the constant of exp first', async () => {
    const { mean, folds, structs } = await run('glassWithFoldedConstant');
    expect(folds).toBeGreaterThan(0);
    // As in a white furnace, what is not absorbed is all there.
    expect(Math.abs(mean[0] - 1)).toBeLessThan(0.02);
    expect(mean[1]).toBeLessThan(0.5);
    expect(structs, 'Adreno gives the members of a struct 16 bits').toBe(0);
  });

  test.each([false, true])(
    'a walk meets each node once if no box is ruled out (instanced: %s)',
    async (isInstanced) => {
      const { ray, point, all } = await run('walkEveryBox', isInstanced);
      expect(all.nodes).toBeGreaterThan(10);
      expect({ ray, point }).toEqual({ ray: all, point: all });
    },
  );

  test('a query with a NaN or an infinity misses, and visits no node', async () => {
    const cases = [
      [[0, 0, 0, 'Infinity'], { hits: true, isNear: true, walks: true }],
      [['NaN', 0, 0, 9], { hits: false, isNear: false, walks: false }],
      [['-Infinity', 0, 0, 9], { hits: false, isNear: false, walks: false }],
      [[0, 0, 0, 'NaN'], { hits: false, isNear: false, walks: false }],
      // The closest point has no direction and no near limit.
      [[0, 'NaN', 0, 9], { hits: false, isNear: true, walks: true }],
      [[0, 'Infinity', 0, 9], { hits: false, isNear: true, walks: true }],
      [[0, 0, 'NaN', 9], { hits: false, isNear: true, walks: true }],
      [[0, 0, 0, -9], { hits: false, isNear: false, walks: true }],
    ];
    const answers = await run(
      'askInOwnMaterial',
      cases.map(([query]) => query),
    );
    expect(answers).toEqual(cases.map(([, expected]) => Object.values(expected)));
  });

  test('an sRGB map is decoded before it is filtered, and a linear one is not', async () => {
    const levels = await callModule('tests/browser/webgl/materials-page.ts', 'betweenTexels');
    // The mean of a straight ramp from 0 to 1, and a byte of 128 in each colour space.
    expect(levels).toEqual([0.5, 0.5, 0.2159, 128 / 255].map((level) => expect.closeTo(level, 2)));
  });
}
