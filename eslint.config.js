import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** A folder of `src` imports only from those before it. */
const layers = [
  'geometry',
  'kernel',
  'tree',
  'analysis',
  'formats',
  'offload',
  'three',
  'text',
  'models',
  'gpu',
  'webgl',
  'webgpu',
  'plan',
  'report',
  'viewer',
  'cli',
];
const withoutThree = layers.slice(0, layers.indexOf('three')).concat('text', 'gpu', 'plan');
const withoutDom = layers
  .slice(0, layers.indexOf('offload'))
  .concat('text', 'models', 'gpu', 'report');
/** These are not published. They use the library by its package name, as its users do. */
const unpublished = ['text', 'models', 'report', 'viewer', 'cli'];
const applications = ['viewer', 'cli'];

const importsOf = (folders) => `^(\\.\\./)+(${folders.join('|')})/`;

function layerRules(layer, folder = layer, mayUseKernel = false) {
  const position = layers.indexOf(layer);
  const patterns = [];
  if (applications.includes(layer) || layer === 'report') {
    const barred = layers.filter((other) => ![layer, 'text', 'report'].includes(other));
    patterns.push({
      regex: `(?!.*/models/index)${importsOf(barred)}`,
      message: "Use the library's entry points and models/index, and no other application.",
    });
  } else {
    const isPublished = !unpublished.includes(layer);
    const barred = layers.slice(position + 1).concat(isPublished ? unpublished : []);
    patterns.push({ regex: importsOf(barred), message: 'Import only from earlier layers.' });
    if (isPublished) {
      patterns.push({ regex: '^boxwood-bvh', message: 'Within the library, import by path.' });
    }
  }
  if (!mayUseKernel) {
    patterns.push({
      regex: '^(\\.\\./)+kernel/(?!node-format\\.js$)',
      message: 'Only tree/wasm calls the kernel. Other code may import only its node format.',
    });
  }
  if (withoutThree.includes(layer)) {
    patterns.push({ regex: '^three($|/)', message: 'This layer runs without three.js.' });
  }
  return {
    files: [`src/${folder}/**`],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      ...(withoutDom.includes(layer) && {
        'no-restricted-globals': ['error', 'window', 'document', 'navigator', 'self'],
      }),
    },
  };
}

export default defineConfig(
  { ignores: ['dist', 'reference', 'src/kernel/compiled.ts'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['src/**/*.ts', 'workers/**/*.ts'],
    ignores: ['src/kernel/assembly/**'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      eqeqeq: 'error',
    },
  },
  layers.map((layer) => layerRules(layer)),
  layerRules('tree', 'tree/wasm', true),
);
