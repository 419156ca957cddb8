import {
  BufferAttribute,
  BufferGeometry,
  Camera,
  ColorManagement,
  GLSL3,
  Mesh,
  NoBlending,
  RawShaderMaterial,
  SRGBTransfer,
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

  /** Draws to a target, and leaves the renderer as it was. */
  draw(target: WebGLRenderTarget, layer = 0): void {
    const { renderer } = this;
    const previous = renderer.getRenderTarget();
    const [face, level] = [renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()];
    renderer.setRenderTarget(target, layer);
    this.render();
    renderer.setRenderTarget(previous, face, level);
  }

  /**
   * Draws to the renderer's current target, and sets the uniforms `isDisplay` and `isSrgbOutput`:
   * three.js tone maps and encodes only what goes to the canvas.
   */
  present(): void {
    const { renderer, triangle } = this;
    // Asked this late, since three.js may put a linear buffer of its own in the canvas's place.
    triangle.onBeforeRender = () => {
      const isDisplay = renderer.getRenderTarget() === null;
      const isSrgb = ColorManagement.getTransfer(renderer.outputColorSpace) === SRGBTransfer;
      this.set({ isDisplay, isSrgbOutput: isDisplay && isSrgb });
    };
    this.render();
    triangle.onBeforeRender = () => {};
  }

  dispose(): void {
    this.material.dispose();
    this.triangle.geometry.dispose();
  }

  private render(): void {
    const { renderer } = this;
    const { autoClear } = renderer;
    renderer.autoClear = false;
    renderer.render(this.triangle, this.camera);
    renderer.autoClear = autoClear;
  }
}
