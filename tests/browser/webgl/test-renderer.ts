import { WebGLRenderer } from 'three';

const MISSING_EXTENSIONS = ['EXT_float_blend', 'OES_texture_float_linear'];

/**
 * A renderer on a modest GPU: 16 texture units, `side` texels a side, and neither float blending
 * nor float filtering. Going past a cap, a shader that fails and any GL error all end up in
 * `faults`.
 */
export function modestRenderer(side = 4096) {
  const canvas = document.createElement('canvas');
  const gl = canvas.getContext('webgl2', { alpha: true, preserveDrawingBuffer: true });
  const faults = [];
  const wrap = (name, replacement) => {
    const original = gl[name].bind(gl);
    gl[name] = (...args) => replacement(original, ...args);
  };

  const caps = { [gl.MAX_TEXTURE_SIZE]: side, [gl.MAX_TEXTURE_IMAGE_UNITS]: 16 };
  wrap('getParameter', (original, name) => caps[name] ?? original(name));
  wrap('getExtension', (original, name) =>
    MISSING_EXTENSIONS.includes(name) ? null : original(name),
  );
  for (const name of ['texStorage2D', 'texStorage3D', 'texImage2D', 'texImage3D']) {
    wrap(name, (original, ...args) => {
      if (args.length > 6 || name.startsWith('texStorage')) {
        if (Math.max(args[3], args[4]) > side) faults.push(`A texture of ${args[3]} × ${args[4]}`);
      }
      original(...args);
    });
  }
  // The library reads errors too, and reading one clears it.
  wrap('getError', (original) => {
    const error = original();
    if (error && error !== gl.CONTEXT_LOST_WEBGL) faults.push(`GL error ${error}`);
    return error;
  });
  const samplers = [
    gl.SAMPLER_2D,
    gl.SAMPLER_CUBE,
    gl.SAMPLER_2D_ARRAY,
    gl.UNSIGNED_INT_SAMPLER_2D,
  ];
  const units = new Map();
  wrap('getActiveUniform', (original, program, index) => {
    const uniform = original(program, index);
    if (samplers.includes(uniform.type)) units.set(program, (units.get(program) ?? 0) + 1);
    if (units.get(program) > 16) faults.push('More than 16 texture units');
    return uniform;
  });

  const renderer = new WebGLRenderer({ canvas, context: gl });
  renderer.debug.onShaderError = (_, program, vertex, fragment) => {
    faults.push(gl.getProgramInfoLog(program) + gl.getShaderInfoLog(fragment));
  };
  return {
    renderer,
    assertSound() {
      gl.getError();
      if (faults.length > 0) throw new Error(faults.splice(0).join('\n'));
    },
  };
}

/** The bytes of integer textures that `work` uploads, in the pieces whose size `counts`. */
export async function countUploads(renderer, work, counts = (width, height) => width * height > 0) {
  const gl = renderer.getContext();
  const { texSubImage2D } = gl;
  let bytes = 0;
  gl.texSubImage2D = (...args) => {
    const [, , , , width, height, format] = args;
    if (format === gl.RGBA_INTEGER && counts(width, height)) bytes += width * height * 16;
    texSubImage2D.apply(gl, args);
  };
  await work();
  delete gl.texSubImage2D;
  return bytes;
}
