import type { ComputeNode, Material, NodeBuilder } from 'three/webgpu';
import type { Device } from './device-of.js';

/** What three.js's types leave out of a builder. */
interface StageBuilder {
  shaderStage: 'vertex' | 'fragment' | 'compute';
  uniforms: Record<string, { type: string }[]>;
}

/** Throws if the storage buffers that a shader has declared so far are more than it may have. */
export function checkStorageBuffers(builder: NodeBuilder, { limits }: Device): void {
  const { shaderStage, uniforms } = builder as unknown as StageBuilder;
  const ownLimit = {
    vertex: 'maxStorageBuffersInVertexStage',
    fragment: 'maxStorageBuffersInFragmentStage',
    compute: 'maxStorageBuffersPerShaderStage',
  } as const;
  const name = ownLimit[shaderStage] in limits ? ownLimit[shaderStage] : ownLimit.compute;
  const count = uniforms[shaderStage].filter(({ type }) => /storageBuffer/i.test(type)).length;
  if (count <= limits[name]!) return;
  throw new RangeError(
    `This ${shaderStage} shader needs at least ${count} storage buffers, and the GPU allows ` +
      `${limits[name]}. A tree takes two and a scene takes four. Put the trees in one scene, or ` +
      `raise ${name} in the renderer's requiredLimits`,
  );
}

/** The materials and compute shaders that were built with a stack of the present size. */
export class ShaderUsers {
  private readonly users = new Set<Material | ComputeNode>();

  add(user: Material | ComputeNode | null): void {
    if (user) this.users.add(user);
  }

  /** Makes three.js build each of them again when it is next used. */
  rebuild(): void {
    for (const user of this.users) {
      // After `needsUpdate`, a material would get its old shader back, since its nodes are the
      // same. After `dispose`, a compute shader would run its `onInit` again.
      if ('isMaterial' in user) user.dispose();
      else user.needsUpdate = true;
    }
    this.clear();
  }

  clear(): void {
    this.users.clear();
  }
}
