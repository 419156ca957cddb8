import {
  BufferAttribute,
  BufferGeometry,
  Camera,
  GLSL3,
  Mesh,
  NoBlending,
  RawShaderMaterial,
  type IUniform,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import vertexShader from '../../shaders/full-screen.glsl?raw';

export type Defines = Record<string, string | number | boolean>;

const PRECISION = ['float', 'int', 'sampler2D', 'usampler2D', 'sampler2DArray', 'samplerCube']
  .map((type) => `precision highp ${type};\n`)
  .join('');

/** A fragment shader that runs once for each pixel of a target. */
export class Pass {
  readonly material: RawShaderMaterial;
  private readonly triangle: Mesh;
  private readonly camera = new Camera();

  constructor(
    private readonly renderer: WebGLRenderer,
    source: string,
    uniforms: Record<string, IUniform> = {},
  ) {
    this.material = new RawShaderMaterial({
      glslVersion: GLSL3,
      vertexShader,
      fragmentShader: PRECISION + source,
      uniforms,
      blending: NoBlending,
      depthTest: false,
      depthWrite: false,
    });
    const corners = new BufferAttribute(new Float32Array([-1, -1, 0, 3, -1, 0, -1, 3, 0]), 3);
    this.triangle = new Mesh(new BufferGeometry().setAttribute('position', corners), this.material);
    this.triangle.frustumCulled = false;
  }

  /** Sets uniforms by name. */
  set(values: Record<string, unknown>): this {
    for (const [name, value] of Object.entries(values)) {
      (this.material.uniforms[name] ??= { value }).value = value;
    }
    return this;
  }

  /** Sets defines; `false` removes one. The shader is compiled again only if one changed. */
  define(defines: Defines): this {
    const current = this.material.defines;
    if (Object.entries(defines).some(([name, value]) => current[name] !== value)) {
      Object.assign(current, defines);
      this.material.needsUpdate = true;
    }
    return this;
  }

  /** Compiles the shader without blocking the page, where the browser can. */
  async compile(): Promise<void> {
    await this.renderer.compileAsync(this.triangle, this.camera);
  }

  /** Draws to a target, or to the canvas for null, and leaves the renderer as it was. */
  draw(target: WebGLRenderTarget | null, layer = 0): void {
    const { renderer } = this;
    const { autoClear } = renderer;
    const previous = renderer.getRenderTarget();
    renderer.autoClear = false;
    renderer.setRenderTarget(target, layer);
    renderer.render(this.triangle, this.camera);
    renderer.setRenderTarget(previous);
    renderer.autoClear = autoClear;
  }

  dispose(): void {
    this.material.dispose();
    this.triangle.geometry.dispose();
  }
}
