import type { LengthUnit } from 'boxwood-bvh/analysis';
import { likelyUp } from '../../models/index.js';
import type { Model } from '../model/index.js';
import type { UpAxis } from '../stage/camera-rig.js';
import type { Viewer } from '../viewer.js';

/**
 * The unit and the up axis. A choice of the user's holds until other models replace the open ones.
 * Without one, they follow the models that are open. A unit that a file has overrides the choice.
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

  /** The unit that a model is converted to when it joins `others`. */
  unitAmong(others: readonly Model[]): LengthUnit | undefined {
    if (others.length === 0) return undefined;
    const known =
      others.find(({ unit }) => unit)?.unit ?? this.chosen.unit ?? this.knownUnits.get(others[0]);
    return (known as LengthUnit) || undefined;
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
    const stated = workspace.models.find((model) => model.unit)?.unit;
    units.setLabel(stated ?? this.chosen.unit ?? (others.length === 0 ? (unit ?? '') : ''));
    const up = this.chosen.up ?? likelyUp(workspace.models[0]);
    if (up === stage.up) return;
    stage.setUp(up);
    stage.rig.lookFrom();
    stage.frame();
  }
}
