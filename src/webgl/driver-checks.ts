import type { WebGLProgram as ThreeProgram } from 'three';

/** From `KHR_parallel_shader_compile`. */
const COMPLETION_STATUS = 0x91b1;
/** WebGL keeps at most one error of each kind until it is read. */
const ERROR_KINDS = 6;

/** Whether the program's status can be read without blocking. True if the browser cannot tell. */
export function hasFinishedLinking(gl: WebGL2RenderingContext, { program }: ThreeProgram): boolean {
  if (!gl.getExtension('KHR_parallel_shader_compile')) return true;
  return gl.getProgramParameter(program as WebGLProgram, COMPLETION_STATUS) !== false;
}

/**
 * three.js only logs a program that fails to link. Its draws then leave zeros, which read as
 * answers. Waits for the driver.
 */
export function assertLinked(gl: WebGL2RenderingContext, linked: ThreeProgram): void {
  const program = linked.program as WebGLProgram;
  if (gl.getProgramParameter(program, gl.LINK_STATUS) || gl.isContextLost()) return;
  throw shaderError(gl, program, linked.vertexShader, linked.fragmentShader);
}

/**
 * An error with the driver's log for a program that failed to link. It takes the arguments of
 * three.js's `onShaderError`, so that a page can report its other materials in the same words.
 *
 * @example
 * renderer.debug.onShaderError = (...failure) => alert(shaderError(...failure).message);
 */
export function shaderError(
  gl: WebGLRenderingContext | WebGL2RenderingContext,
  program: WebGLProgram,
  vertexShader: WebGLShader,
  fragmentShader: WebGLShader,
): Error {
  const logs = [
    gl.getProgramInfoLog(program),
    gl.getShaderInfoLog(vertexShader),
    gl.getShaderInfoLog(fragmentShader),
  ];
  // Some drivers end a log with a null character.
  const log = logs.map((text) => text?.replaceAll('\0', '').trim()).filter(Boolean);
  return new Error(
    `The graphics driver could not compile a shader: ${log.join('\n') || 'it gave no reason'}`,
  );
}

/** Throws if the driver refuses what `draw` asks of it. Waits for the driver. */
export function assertDraws(gl: WebGL2RenderingContext, draw: () => void): void {
  // Clear earlier errors, which are not from this draw.
  for (let kind = 0; kind < ERROR_KINDS; kind++) if (gl.getError() === gl.NO_ERROR) break;
  draw();
  const code = gl.getError();
  if (code === gl.NO_ERROR || gl.isContextLost()) return;
  const reason = code === gl.OUT_OF_MEMORY ? 'out of memory' : `WebGL error 0x${code.toString(16)}`;
  throw new Error(`The graphics driver could not run a shader: ${reason}`);
}
