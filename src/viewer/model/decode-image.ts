import { extensionOf, type SourceFile } from '../../models/index.js';

/** Flips the image, since v runs upward in OBJ and PLY and WebGL cannot flip an ImageBitmap. */
export async function decodeImage({ name, content }: SourceFile): Promise<ImageBitmap> {
  const image = extensionOf(name) === 'tga' ? await decodeTga(content) : content;
  return createImageBitmap(image, {
    imageOrientation: 'flipY',
    premultiplyAlpha: 'none',
    colorSpaceConversion: 'none',
  });
}

/** Browsers do not read TGA, which models for games often have. */
async function decodeTga(content: Blob): Promise<ImageData> {
  const { TGALoader } = await import('three/addons/loaders/TGALoader.js');
  const { data, width, height } = new TGALoader().parse(await content.arrayBuffer());
  return new ImageData(new Uint8ClampedArray(data as Uint8Array), width!, height);
}
