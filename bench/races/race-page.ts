import { fetchModel } from '../gpu/fetch-model.js';
import { runRaces, type ModelReport } from './run-races.js';

export const race = async (name: string): Promise<ModelReport> =>
  runRaces({ ...(await fetchModel()), name });
