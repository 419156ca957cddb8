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
  'webgl',
  'plan',
  'viewer',
  'cli',
];
const withoutThree = layers.slice(0, layers.indexOf('three')).concat('plan');
const withoutDom = layers.slice(0, layers.indexOf('offload'));
const applications = ['viewer', 'cli'];

function layerRules(layer, folder = layer, mayUseKernel = false) {
  const position = layers.indexOf(layer);
  const isApplication = applications.includes(layer);
  const barred = isApplication
    ? layers.filter((other) => other !== layer && other !== 'viewer')
    : layers.slice(position + 1);
  const patterns = [
    {
      regex: `^(\\.\\./)+(${barred.join('|')})/`,
      message: isApplication
        ? 'Use the library through its public entry points.'
        : 'Import only from earlier layers.',
    },
  ];
  if (!isApplication) {
    patterns.push({ regex: '^boxwood-bvh', message: 'Within the library, import by path.' });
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
