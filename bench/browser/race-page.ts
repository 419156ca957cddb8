import { fetchModel } from './fetch-model.js';
import { runRaces, type ModelReport } from '../races/run-races.js';

export const race = async (name: string): Promise<ModelReport> =>
  runRaces({ ...(await fetchModel()), name });
