// Resamples an equirectangular image or a cube map to an equirectangular target.

#ifdef IS_CUBE
uniform samplerCube source;
// -1 for a cube made of images, whose x axis three.js mirrors.
uniform float handedness;
#else
uniform sampler2D source;
#endif

uniform vec2 targetSize;
// Samples along each side of a texel, so that a small sun keeps its energy.
uniform int taps;

out vec4 radiance;

vec3 sourceAt(vec2 uv) {
  #ifdef IS_CUBE
  return textureLod(source, equirectDirection(uv) * vec3(handedness, 1.0, 1.0), 0.0).rgb;
  #else
  return textureLod(source, uv, 0.0).rgb;
  #endif
}

void main() {
  vec3 sum = vec3(0.0);
  for (int tap = 0; tap < taps * taps; tap++) {
    vec2 within = (vec2(tap % taps, tap / taps) + 0.5) / float(taps);
    vec3 value = sourceAt((floor(gl_FragCoord.xy) + within) / targetSize);
    sum += mix(vec3(0.0), value, greaterThan(value, vec3(0.0)));
  }
  radiance = vec4(min(sum / float(taps * taps), LARGEST_HALF), 1.0);
}
