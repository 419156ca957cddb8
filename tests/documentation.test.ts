import { readFileSync } from 'node:fs';
import * as boxwood from 'boxwood-bvh';
import { expect, test } from 'vitest';

/** The page's examples as one program. A statement followed by `// → value` becomes a check. */
function programOf(page) {
  const text = readFileSync(new URL(`../${page}`, import.meta.url), 'utf8');
  return [...text.matchAll(/^```js\n(.*?)^```/gms)]
    .map(([, code]) => code)
    .join('\n')
    .replace(/^import (\{.*\}) from 'boxwood-bvh';/gm, 'const $1 = boxwood;')
    .replace(/^(.*); \/\/ → (.*)$/gm, 'check($1, $2);');
}

/** -0 reads as 0 on a page. */
const asShown = (value) => JSON.stringify(value, (_, part) => (part === Infinity ? '∞' : part));

test.each(['README.md', 'docs/api.md'])('the examples in %s give what they say', (page) => {
  const program = programOf(page);
  let checks = 0;
  new Function('boxwood', 'check', program)(boxwood, (found, shown) => {
    expect(asShown(found)).toBe(asShown(shown));
    checks++;
  });
  expect(checks).toBeGreaterThan(0);
  expect(program).not.toContain('→');
});
