import type { FirstHitRace } from './browser/first-hit-race.js';
import { inBrowser, SOFTWARE_RENDERED } from './browser/in-browser.js';
import type { Suite } from './suite.js';
import { figure, geometricMean, printTable, times } from './table.js';

/** First hits in a shader, beside three-mesh-bvh's at its best setting for each row. */
export const firstHitSuite =
  (language: 'GLSL' | 'WGSL', browserArguments?: string[]): Suite =>
  (context) =>
    inBrowser(async (callPage) => {
      const races: (FirstHitRace & { model: string })[] = [];
      for await (const model of context.models()) {
        const results = await callPage<FirstHitRace[]>(
          `${language.toLowerCase()}-page`,
          'raceFirstHits',
          model,
        );
        races.push(...results.map((race) => ({ ...race, model: model.name })));
      }
      for (const rays of new Set(races.map((race) => race.rays))) {
        const own = races.filter((race) => race.rays === rays);
        const rows = own.map(({ model, ours, peer, peerSetting, disagreements }) => [
          model,
          figure(ours / 1000),
          figure(peer / 1000),
          times(ours / peer),
          peerSetting,
          String(disagreements),
        ]);
        const mean = geometricMean(own.map(({ ours, peer }) => ours / peer));
        printTable(
          `${language} first hit, 65,536 ${rays}, in thousands a second (${SOFTWARE_RENDERED})`,
          ['Model', 'Boxwood', 'three-mesh-bvh', 'Ratio', 'Its best setting', 'Rays that differ'],
          [...rows, ['Geometric mean', '', '', times(mean), '', '']],
        );
      }
    }, browserArguments);
