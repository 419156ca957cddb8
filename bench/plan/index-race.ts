import { deepStrictEqual } from 'node:assert';
import { AabbTree, box, custom } from 'boxwood-bvh';
import { rectsMeet, UniformGrid, type Rect } from 'boxwood-bvh/plan';

import { scatter, viewAt } from './scatter.js';

/** An index over a list of boxes that the caller changes. */
interface Contender {
  follow(moved: number[]): void;
  query(view: Rect): number[];
}

interface Entrant {
  items: Rect[];
  index: Contender;
  frame: number;
}

export const CONTENDERS: Record<string, (items: Rect[]) => Contender> = {
  Scan: (items) => ({
    follow() {},
    query(view) {
      const found: number[] = [];
      for (let id = 0; id < items.length; id++) if (rectsMeet(items[id], view)) found.push(id);
      return found;
    },
  }),
  Grid(items) {
    const grid = new UniformGrid<number>();
    items.forEach((item, id) => grid.insert(id, item));
    return {
      follow: (moved) => moved.forEach((id) => grid.move(id, items[id])),
      query: (view) => grid.query(view),
    };
  },
  'Tree, refitted'(items) {
    let wanted: Rect;
    const tree = AabbTree.build(
      custom({
        ids: [...items.keys()],
        dimensions: 2,
        box(id) {
          const { minX, minY, maxX, maxY } = items[id];
          return { min: [minX, minY], max: [maxX, maxY] };
        },
        intersects: (id) => rectsMeet(items[id], wanted),
      }),
    );
    return {
      follow(moved) {
        if (moved.length === items.length) tree.refit();
        else if (moved.length > 0) tree.refit(moved);
      },
      query(view) {
        wanted = view;
        return tree.intersectedIds(box([view.minX, view.minY], [view.maxX, view.maxY]));
      },
    };
  },
};

/** A round runs frames for at least this many milliseconds. */
const ROUND = 30;
const ROUNDS = 5;

/** For each count of moving items, each contender's microseconds to follow them and find the view. */
export function raceIndexes(count: number, movingCounts: number[]): number[][] {
  const entrants = Object.values(CONTENDERS).map((make) => {
    const items = scatter(count);
    return { items, index: make(items), frame: 0 };
  });

  return movingCounts.map((moving) => {
    const moved = Array.from({ length: moving }, (_, id) => id);
    const least = entrants.map(() => Infinity);
    for (let round = 0; round < ROUNDS; round++) {
      entrants.forEach(
        (entrant, at) => (least[at] = Math.min(least[at], runRound(entrant, moved))),
      );
    }
    return least;
  });
}

function runRound(entrant: Entrant, moved: number[]): number {
  const { items, index } = entrant;
  const start = performance.now();
  let [frames, elapsed] = [0, 0];
  for (; elapsed < ROUND; frames++) {
    const frame = entrant.frame++;
    for (const id of moved) shift(items[id], frame % 2 ? 1 : -1);
    index.follow(moved);
    index.query(viewAt(frame, items.length));
    elapsed = performance.now() - start;
  }
  const view = viewAt(entrant.frame, items.length);
  deepStrictEqual(new Set(index.query(view)), new Set(CONTENDERS.Scan(items).query(view)));
  return (1000 * elapsed) / frames;
}

function shift(item: Rect, step: number): void {
  item.minX += step;
  item.maxX += step;
}
