// What the conformance suite needs of each shading language. Each is loaded only when it is used,
// since the browsers that run on Mesa have no WebGPU.

async function startGlsl() {
  const { GpuQueries } = await import('boxwood-bvh/webgl');
  const { countUploads, modestRenderer } = await import('../webgl/test-renderer.js');
  const { renderer, assertSound } = modestRenderer();
  // Only the texture of the queries has 512 × 256 texels.
  const isTree = (width, height) => width !== 512 || height !== 256;
  return {
    open: (tree) => new GpuQueries(renderer, tree),
    assertSound,
    treeBytesUploaded: (work) => countUploads(renderer, work, isTree),
  };
}

async function startWgsl() {
  const { GpuQueries } = await import('boxwood-bvh/webgpu');
  const { defaultRenderer } = await import('../webgpu/test-renderer.js');
  const { renderer, device, assertSound } = await defaultRenderer();
  async function treeBytesUploaded(work) {
    const { queue } = device;
    const { writeBuffer } = queue;
    let bytes = 0;
    queue.writeBuffer = (buffer, offset, data, start = 0, length = data.length - start) => {
      // The buffers of the queries and of their answers have at least 2 MiB each.
      const isTree = buffer.usage & GPUBufferUsage.STORAGE && buffer.size < 2 ** 21;
      if (isTree) bytes += length * data.BYTES_PER_ELEMENT;
      writeBuffer.call(queue, buffer, offset, data, start, length);
    };
    await work();
    delete queue.writeBuffer;
    return bytes;
  }
  return { open: (tree) => new GpuQueries(renderer, tree), assertSound, treeBytesUploaded };
}

const started = {};

export function start(language) {
  return (started[language] ??= { GLSL: startGlsl, WGSL: startWgsl }[language]());
}
