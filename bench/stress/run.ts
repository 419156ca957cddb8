import { parseArgs } from 'node:util';
import { closedRooms } from './closed-rooms.js';
import { contextLost, memoryRunsOut, texturesTooSmall, workerKilled } from './failures.js';
import { growth } from './growth.js';
import { manyCopies } from './many-copies.js';
import { manyModels } from './many-models.js';
import { droppedTrees, manyTrees } from './many-trees.js';
import { seams } from './seams.js';
import { tenMillion } from './ten-million.js';
import type { Trial } from './trial.js';

const TRIALS: Record<string, Trial> = {
  'dropped-trees': droppedTrees,
  'many-trees': manyTrees,
  growth,
  'many-copies': manyCopies,
  seams,
  'closed-rooms': closedRooms,
  'many-models': manyModels,
  'worker-killed': workerKilled,
  'context-lost': contextLost,
  'memory-runs-out': memoryRunsOut,
  'textures-too-small': texturesTooSmall,
  'ten-million': tenMillion,
};

const { positionals } = parseArgs({ allowPositionals: true });
if (positionals.some((name) => !(name in TRIALS))) {
  console.error(`npm run stress -- [${Object.keys(TRIALS).join('] [')}]`);
  process.exit(2);
}

for (const name of positionals.length > 0 ? positionals : Object.keys(TRIALS)) {
  const findings = await Promise.resolve()
    .then(TRIALS[name])
    .catch((error: unknown) => [{ text: String(error), holds: false }]);
  for (const { text, holds } of findings) {
    console.log(`${holds ? 'ok  ' : 'FAIL'}  ${name}: ${text}`);
    if (!holds) process.exitCode = 1;
  }
}
