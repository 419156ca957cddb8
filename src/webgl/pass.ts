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
  type WebGLProgram as ThreeProgram,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import vertexShader from '../../shaders/full-screen.glsl?raw';
import { assertDraws, assertLinked, hasFinishedLinking } from './driver-checks.js';

export type Defines = Record<string, string | number | boolean>;

const PRECISION = ['float', 'int', 'sampler2D', 'usampler2D', 'sampler2DArray', 'samplerCube']
  .map((type) => `precision highp ${type};\n`)
  .join('');

/** The programs that have drawn without a fault. Passes with the same source share one. */
const checkedPrograms = /* @__PURE__ */ new WeakSet<ThreeProgram>();

/**
 * A fragment shader that runs once for each pixel of a target. Drawing throws if the driver cannot
 * compile or run it.
 */
export class Pass {
  readonly material: RawShaderMaterial;
  private readonly triangle: Mesh;
  private readonly camera = new Camera();
  private readonly gl: WebGL2RenderingContext;
  /** The version of the material that the driver was last given. */
  private version = -1;

  constructor(
    private readonly renderer: WebGLRenderer,
    source: string,
    uniforms: Record<string, IUniform> = {},
  ) {
    this.gl = renderer.getContext() as WebGL2RenderingContext;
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

  /** Whether the shader has yet to draw. Its first draw may block the page. */
  get isCompiling(): boolean {
    return !this.program || !checkedPrograms.has(this.program);
  }

  /** Undefined before the first compilation, and after the context is lost. */
  private get program(): ThreeProgram | undefined {
    const properties = this.renderer.properties.get(this.material);
    return (properties as { currentProgram?: ThreeProgram }).currentProgram;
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

  /**
   * Compiles the shader without blocking the page, where the browser can, and returns whether it is
   * time to draw. The call that starts a compilation returns false, so that the page can show a
   * notice first.
   */
  prepare(): boolean {
    if (this.gl.isContextLost()) return false;
    const before = this.program;
    const program = this.compile();
    if (checkedPrograms.has(program)) return true;
    return program === before && hasFinishedLinking(this.gl, program);
  }

  /** Draws to a target, and leaves the renderer as it was. */
  draw(target: WebGLRenderTarget, layer = 0): void {
    const { renderer } = this;
    const previous = renderer.getRenderTarget();
    const [face, level] = [renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()];
    renderer.setRenderTarget(target, layer);
    try {
      this.render();
    } finally {
      renderer.setRenderTarget(previous, face, level);
    }
  }

  /**
   * Draws to the renderer's current target, and sets the uniforms `isDisplay` and `isSrgbOutput`:
   * three.js tone maps and encodes only what goes to the canvas.
   */
  present(): void {
    const { renderer, triangle } = this;
    // This is read just before the draw, because three.js may substitute a linear buffer for the
    // canvas.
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

  private compile(): ThreeProgram {
    const { version } = this.material;
    if (version !== this.version || !this.program)
      this.renderer.compile(this.triangle, this.camera);
    this.version = version;
    return this.program!;
  }

  private render(): void {
    const { gl, renderer } = this;
    if (gl.isContextLost()) return;
    const program = this.compile();
    if (checkedPrograms.has(program)) return this.renderTriangle();
    assertLinked(gl, program);
    // ANGLE on Direct3D 11 compiles again at the first draw to several attachments, and may fail.
    const attachments = renderer.getRenderTarget()?.textures.length ?? 1;
    if (attachments > 1) assertDraws(gl, () => this.renderTriangle());
    else this.renderTriangle();
    checkedPrograms.add(program);
  }

  private renderTriangle(): void {
    const { renderer } = this;
    const { autoClear } = renderer;
    renderer.autoClear = false;
    renderer.render(this.triangle, this.camera);
    renderer.autoClear = autoClear;
  }
}
