import { WebGPURenderer } from 'three/webgpu';

/**
 * A renderer on a device with WebGPU's default limits, or with lower ones. Every error of the device
 * and everything that three.js logs ends up in `faults`.
 */
export async function defaultRenderer(lowerLimits = {}) {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const limits = {};
  for (const name in device.limits) limits[name] = lowerLimits[name] ?? device.limits[name];
  Object.defineProperty(device, 'limits', { value: limits });
  const renderer = await new WebGPURenderer({ device }).init();
  const faults = [];
  device.addEventListener('uncapturederror', ({ error }) => faults.push(error.message));
  for (const level of ['warn', 'error']) {
    const log = console[level];
    console[level] = (...parts) => (faults.push(parts.join(' ')), log(...parts));
  }
  return {
    renderer,
    device,
    faults,
    assertSound() {
      if (faults.length > 0) throw new Error(faults.splice(0).join('\n'));
    },
  };
}
