import type { SplitName } from '../../model/index.js';
import type { Viewer } from '../../viewer.js';
import { createControls } from '../../widgets/controls.js';
import { formatCount } from '../../../text/format-number.js';
import { Readout } from '../../widgets/readout.js';
import { SPLIT_TITLES } from '../split-titles.js';
import { deepestLevel, LevelBoxes, MAX_BOXES } from './level-boxes.js';

/** The choice of split, and the slider that shows the boxes of one level. */
export function treeControls(
  viewer: Viewer,
  parent: HTMLElement,
  choice: { level: number },
  signal: AbortSignal,
): void {
  const { stage, workspace, jobs } = viewer;
  const boxes = stage.addOverlay(new LevelBoxes(), signal);
  const state = { split: workspace.split };
  const gui = createControls(parent, signal);
  const readout = new Readout(parent);
  const split = gui.add(state, 'split', { SAH: 'sah', Median: 'median' }).name('Split');
  const level = gui.add(choice, 'level', 0, 1, 1).name('Boxes of level');

  function rebuild(wanted: SplitName): void {
    jobs.start(`Building with the ${SPLIT_TITLES[wanted]} split`, async (job) => {
      try {
        await workspace.rebuild(wanted, job);
      } finally {
        // After a cancel this is the old split again.
        state.split = workspace.split;
        split.updateDisplay();
      }
    });
  }

  function showBoxes(): void {
    const deepest = deepestLevel(workspace.tree);
    choice.level = Math.min(choice.level, deepest);
    level.max(deepest).updateDisplay();
    const count = boxes.show(workspace.tree, choice.level);
    const text = count < MAX_BOXES ? formatCount(count) : `The first ${formatCount(count)}`;
    readout.show([choice.level > 0 && ['Boxes', text]]);
    stage.requestDraw();
  }

  split.onChange(rebuild);
  level.onChange(showBoxes);
  workspace.on(['models', 'trees', 'layout'], showBoxes, signal);
  showBoxes();
}
