/** Both splits with both box types. Float32 boxes run in the kernel, float64 ones in TypeScript. */
export const BUILD_OPTIONS = [
  { split: 'sah', boxes: 'float32' },
  { split: 'sah', boxes: 'float64' },
  { split: 'median', boxes: 'float32' },
  { split: 'median', boxes: 'float64' },
];
