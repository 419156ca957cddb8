import { EquirectangularReflectionMapping, type DataTexture, type DataTextureLoader } from 'three';
import { isExrTruncated, isRadianceTruncated } from './truncation.js';

export const ENVIRONMENT_EXTENSIONS = ['.hdr', '.exr'];

async function loaderFor(isExr: boolean): Promise<DataTextureLoader> {
  if (isExr) return new (await import('three/addons/loaders/EXRLoader.js')).EXRLoader();
  return new (await import('three/addons/loaders/HDRLoader.js')).HDRLoader();
}

/** An equirectangular Radiance or OpenEXR image, as a texture that bears the file's name. */
export async function readEnvironment(file: File): Promise<DataTexture> {
  const isExr = file.name.toLowerCase().endsWith('.exr');
  const isTruncated = isExr ? isExrTruncated : isRadianceTruncated;
  const [loader, bytes] = await Promise.all([loaderFor(isExr), file.arrayBuffer()]);
  try {
    if (isTruncated(new Uint8Array(bytes))) throw new Error('the file is cut short');
    const texture = loader.createDataTexture(bytes);
    return Object.assign(texture, { name: file.name, mapping: EquirectangularReflectionMapping });
  } catch (cause) {
    const reason = (cause as Error).message.replace(/^THREE\.\w+: /, '');
    throw new Error(`${file.name} cannot be read as an environment: ${reason}`, { cause });
  }
}
