import { EquirectangularReflectionMapping, type DataTexture, type DataTextureLoader } from 'three';

export const ENVIRONMENT_EXTENSIONS = ['.hdr', '.exr'];

async function loaderFor(name: string): Promise<DataTextureLoader> {
  if (name.toLowerCase().endsWith('.exr')) {
    return new (await import('three/addons/loaders/EXRLoader.js')).EXRLoader();
  }
  return new (await import('three/addons/loaders/HDRLoader.js')).HDRLoader();
}

/** An equirectangular Radiance or OpenEXR image, as a texture that bears the file's name. */
export async function readEnvironment(file: File): Promise<DataTexture> {
  const [loader, bytes] = await Promise.all([loaderFor(file.name), file.arrayBuffer()]);
  try {
    const texture = loader.createDataTexture(bytes);
    return Object.assign(texture, { name: file.name, mapping: EquirectangularReflectionMapping });
  } catch (cause) {
    const reason = (cause as Error).message.replace(/^THREE\.\w+: /, '');
    throw new Error(`${file.name} cannot be read as an environment: ${reason}`, { cause });
  }
}
