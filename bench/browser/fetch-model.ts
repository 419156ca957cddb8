import type { Model } from '../model.js';

/** The model that the page was opened with. */
export async function fetchModel(): Promise<Model> {
  const bytesOf = async (array: string): Promise<ArrayBuffer> =>
    (await fetch(`/model/${array}`)).arrayBuffer();
  return {
    name: 'model',
    positions: new Float32Array(await bytesOf('positions')),
    indices: new Uint32Array(await bytesOf('indices')),
  };
}
