import type { GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { itemBytesOf, type GltfAccessor, type GltfJson } from './gltf-json.js';

/**
 * GLTFLoader reads interleaved data as whole strides. So it fails where a view lacks the padding
 * after its last item, and garbles an accessor that is sparse as well. Each such accessor is given
 * a tightly packed view of its own.
 */
export function repackPlugin(parser: GLTFParser): GLTFLoaderPlugin {
  const { accessors = [], bufferViews = [] } = parser.json as GltfJson;
  const packedViews = new Map<number, ArrayBuffer>();

  const repackIfNeeded = async (accessor: GltfAccessor): Promise<void> => {
    const { bufferView = -1, byteOffset = 0, count, sparse } = accessor;
    const itemBytes = itemBytesOf(accessor);
    const stride = bufferViews[bufferView]?.byteStride;
    if (!stride || stride === itemBytes) return;
    const straddles = (byteOffset % stride) + itemBytes > stride;
    const end = (Math.floor(byteOffset / stride) + count) * stride;
    if (!sparse && !straddles && end <= bufferViews[bufferView].byteLength) return;

    const view = (await parser.getDependency('bufferView', bufferView)) as ArrayBuffer;
    const packed = new Uint8Array(count * itemBytes);
    for (let item = 0; item < count; item++) {
      packed.set(new Uint8Array(view, byteOffset + item * stride, itemBytes), item * itemBytes);
    }
    accessor.byteOffset = 0;
    accessor.bufferView = bufferViews.push({ buffer: -1, byteLength: packed.length }) - 1;
    packedViews.set(accessor.bufferView, packed.buffer);
  };

  // Plugins have no hook for accessors.
  const loadAccessor = parser.loadAccessor.bind(parser);
  parser.loadAccessor = (index) => repackIfNeeded(accessors[index]).then(() => loadAccessor(index));
  return {
    name: 'BOXWOOD_repack',
    loadBufferView(index) {
      const packed = packedViews.get(index);
      return packed ? Promise.resolve(packed) : null;
    },
  };
}
