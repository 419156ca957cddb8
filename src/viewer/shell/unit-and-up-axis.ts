import { likelyUp } from '../../models/index.js';
import type { Model } from '../model/index.js';
import type { UpAxis } from '../stage/camera-rig.js';
import type { Viewer } from '../viewer.js';

/**
 * The unit and the up axis. A choice of the user's holds until other models replace the open ones.
 * Without one, they follow the models that are open.
 */
export class UnitAndUpAxis {
  private readonly knownUnits = new WeakMap<Model, string>();
  private chosen: { unit?: string; up?: UpAxis } = {};

  constructor(private readonly viewer: Viewer) {
    viewer.workspace.on('replace', () => (this.chosen = {}));
    viewer.workspace.on('models', () => this.apply());
  }

  /** Call it before the model joins the workspace. */
  setUnitOf(model: Model, unit: string): void {
    this.knownUnits.set(model, unit);
  }

  chooseUnit(unit: string): void {
    this.chosen.unit = unit;
    this.apply();
  }

  chooseUp(up: UpAxis): void {
    this.chosen.up = up;
    this.apply();
  }

  private apply(): void {
    const { stage, workspace, units } = this.viewer;
    const [unit, ...others] = new Set(workspace.models.map((model) => this.knownUnits.get(model)));
    units.setLabel(this.chosen.unit ?? (others.length === 0 ? (unit ?? '') : ''));
    const up = this.chosen.up ?? likelyUp(workspace.models[0]);
    if (up === stage.up) return;
    stage.setUp(up);
    stage.rig.lookFrom();
    stage.frame();
  }
}
