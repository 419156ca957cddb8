import type { Suite } from '../suite.js';
import { printTasks } from '../tasks/print-tasks.js';
import { runTasks } from '../tasks/run-tasks.js';

/** Everyday tasks, each beside the peer's best way of doing it, in Node. */
const suite: Suite = (context) =>
  printTasks('Node', context, (model) => runTasks(model, context.only));

export default suite;
