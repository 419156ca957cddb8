import type { SceneTree } from 'boxwood-bvh';
import type { LengthUnit } from 'boxwood-bvh/analysis';
import {
  assumedUnitNotice,
  fileSource,
  openModel,
  type LoadOptions,
  type Model,
} from '../models/index.js';
import { checkReadable, diskFile } from './disk-file.js';
import { nodePlatform } from './node-platform.js';
import type { ShowProgress } from './progress-line.js';

/** A model, with the path that the user gave for it. */
export type ReadModel = Model & { path: string; tree: SceneTree };

export type ReadSettings = Pick<
  LoadOptions,
  'unit' | 'isUnitOptional' | 'convertTo' | 'chordError'
>;

export interface PairSettings {
  referenceUnit?: LengthUnit;
  measuredUnit?: LengthUnit;
  chordError?: number;
}

export async function readModel(
  path: string,
  show?: ShowProgress,
  { unit, isUnitOptional, convertTo, chordError }: ReadSettings = {},
): Promise<ReadModel> {
  await checkReadable(path);
  const source = await fileSource(await diskFile(path), 'was not found beside it');
  const onProgress: ShowProgress = (stage, fraction) =>
    show?.(`${source.file.name}: ${stage}`, fraction);
  const model = await openModel(source, nodePlatform, {
    onProgress,
    unit,
    isUnitOptional,
    convertTo,
    chordError,
  });
  return { ...model, path, tree: model.index.tree };
}

/** Reads a reference, and then a measured model in the reference's unit. */
export async function readPair(
  paths: [reference: string, measured: string],
  show: ShowProgress,
  { referenceUnit, measuredUnit, chordError }: PairSettings,
): Promise<[ReadModel, ReadModel]> {
  const reference = await readModel(paths[0], show, { unit: referenceUnit, chordError });
  const convertTo = reference.unit;
  const measured = await readModel(paths[1], show, { unit: measuredUnit, convertTo, chordError });
  if (!convertTo && measured.unit)
    reference.notices.push(assumedUnitNotice(reference.name, measured.unit));
  return [reference, measured];
}
