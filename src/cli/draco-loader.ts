import type { DecoderModule } from 'draco3dgltf';
import { BufferAttribute, BufferGeometry } from 'three';

const ARRAY_TYPES = {
  Float32Array: [Float32Array, 'DT_FLOAT32'],
  Int8Array: [Int8Array, 'DT_INT8'],
  Int16Array: [Int16Array, 'DT_INT16'],
  Uint8Array: [Uint8Array, 'DT_UINT8'],
  Uint16Array: [Uint16Array, 'DT_UINT16'],
  Uint32Array: [Uint32Array, 'DT_UINT32'],
} as const;

type ArrayName = keyof typeof ARRAY_TYPES;

let loading: Promise<DecoderModule> | undefined;

/** The methods of DRACOLoader that GLTFLoader calls. three.js's own class needs Web Workers. */
export const dracoLoader = {
  preload(): void {},

  decodeDracoFile(
    bytes: ArrayBuffer,
    onDecoded: (geometry: BufferGeometry) => void,
    ids: Record<string, number>,
    types: Record<string, ArrayName>,
    _colorSpace: string,
    onError: (error: unknown) => void,
  ): void {
    loading ??= import('draco3dgltf').then((draco) => draco.default.createDecoderModule());
    loading.then((draco) => decode(draco, bytes, ids, types)).then(onDecoded, onError);
  },
};

function decode(
  draco: DecoderModule,
  bytes: ArrayBuffer,
  ids: Record<string, number>,
  types: Record<string, ArrayName>,
): BufferGeometry {
  const [decoder, buffer, mesh] = [
    new draco.Decoder(),
    new draco.DecoderBuffer(),
    new draco.Mesh(),
  ];
  try {
    buffer.Init(new Int8Array(bytes), bytes.byteLength);
    const status = decoder.DecodeBufferToMesh(buffer, mesh);
    if (!status.ok()) throw new Error(`Draco: ${status.error_msg()}`);

    const indices = copyOut(draco, 12 * mesh.num_faces(), (size, address) =>
      decoder.GetTrianglesUInt32Array(mesh, size, address),
    );
    const geometry = new BufferGeometry().setIndex(
      new BufferAttribute(new Uint32Array(indices), 1),
    );
    for (const [name, typeName] of Object.entries(types)) {
      const [ArrayType, dataType] = ARRAY_TYPES[typeName];
      const attribute = decoder.GetAttributeByUniqueId(mesh, ids[name]);
      const itemSize = attribute.num_components();
      const byteLength = mesh.num_points() * itemSize * ArrayType.BYTES_PER_ELEMENT;
      const values = copyOut(draco, byteLength, (size, address) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco[dataType], size, address),
      );
      geometry.setAttribute(name, new BufferAttribute(new ArrayType(values), itemSize));
    }
    return geometry;
  } finally {
    for (const object of [mesh, buffer, decoder]) draco.destroy(object);
  }
}

/** Lets `write` fill a block of the decoder's memory, and returns a copy of that block. */
function copyOut(
  draco: DecoderModule,
  size: number,
  write: (size: number, address: number) => void,
): ArrayBuffer {
  const address = draco._malloc(size);
  write(size, address);
  const { buffer } = draco.HEAPU8.slice(address, address + size);
  draco._free(address);
  return buffer;
}
