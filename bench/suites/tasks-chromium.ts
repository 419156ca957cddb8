import { inBrowser } from '../browser/in-browser.js';
import type { Suite } from '../suite.js';
import { printTasks } from '../tasks/print-tasks.js';

/** The `tasks` suite, in a Chromium page for each model. */
const suite: Suite = (context) =>
  inBrowser((callPage) =>
    printTasks('Chromium', context, (model) =>
      callPage('tasks-page', 'run', model, { hasModel: model !== null, only: context.only }),
    ),
  );

export default suite;
