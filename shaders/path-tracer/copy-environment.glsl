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

// Turns a negative value or a NaN into zero, and keeps sums finite. It compares bits, in which both
// lie above infinity, because a compiler with fast math may drop a float test for NaN.
vec3 validRadiance(vec3 value) {
  const uint INFINITY_BITS = 0x7f800000u;
  const float BRIGHTEST = 1.0e30;
  uvec3 bits = floatBitsToUint(value);
  uvec3 isValid = uvec3(lessThanEqual(bits, uvec3(INFINITY_BITS)));
  return uintBitsToFloat(isValid * min(bits, floatBitsToUint(BRIGHTEST)));
}

void main() {
  vec3 sum = vec3(0.0);
  for (int tap = 0; tap < taps * taps; tap++) {
    vec2 within = (vec2(tap % taps, tap / taps) + 0.5) / float(taps);
    sum += validRadiance(sourceAt((floor(gl_FragCoord.xy) + within) / targetSize));
  }
  radiance = vec4(min(sum / float(taps * taps), LARGEST_HALF), 1.0);
}
