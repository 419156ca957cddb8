import type { QueryPool } from 'boxwood-bvh/worker';
import type { Stage } from './stage/stage.js';
import type { Jobs } from './widgets/jobs.js';
import type { Legend } from './widgets/legend.js';
import type { Messages } from './widgets/messages.js';
import type { Units } from './widgets/units.js';
import type { Workspace } from './workspace/workspace.js';

/** What every tool works with. */
export interface Viewer {
  stage: Stage;
  workspace: Workspace;
  jobs: Jobs;
  /** Workers for long queries. They start when first needed. */
  pool: QueryPool;
  messages: Messages;
  legend: Legend;
  units: Units;
}
