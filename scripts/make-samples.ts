import { writeFile } from 'node:fs/promises';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { cornellRoom } from './samples/cornell-room.js';
import { house } from './samples/house.js';
import { stillLife } from './samples/still-life.js';

/** As much of the browser's FileReader as GLTFExporter uses. */
class BlobReader {
  result?: ArrayBuffer;
  onloadend?: () => void;

  async readAsArrayBuffer(blob: Blob): Promise<void> {
    this.result = await blob.arrayBuffer();
    this.onloadend?.();
  }
}
Object.assign(globalThis, { FileReader: BlobReader });

const samples = { 'still-life': stillLife(), 'cornell-room': cornellRoom(), house: house() };

for (const [name, scene] of Object.entries(samples)) {
  const glb = (await new GLTFExporter().parseAsync(scene, { binary: true })) as ArrayBuffer;
  await writeFile(new URL(`../assets/${name}.glb`, import.meta.url), new Uint8Array(glb));
  console.log(`assets/${name}.glb: ${Math.round(glb.byteLength / 1024)} KiB`);
}
