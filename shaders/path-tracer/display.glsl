// Turns the accumulated samples into a picture. TONE_MAPPING names one of three.js's tone mapping
// functions, which also applies the exposure.

#include <tonemapping_pars_fragment>

uniform sampler2D color;
uniform sampler2D albedo;
uniform sampler2D denoisedLighting;
uniform bool isDenoised;
uniform bool isDisplay;
uniform bool isSrgbOutput;
uniform bool premultiplies;
// The colour behind transparent pixels. As in the raster view, it is not tone mapped.
uniform vec4 backdrop;

in vec2 screenUv;
out vec4 picture;

vec3 unpremultiplied(vec4 premultiplied) {
  return premultiplied.a > 0.0 ? premultiplied.rgb / premultiplied.a : vec3(0.0);
}

vec4 opaque(vec3 color) {
  return vec4(isSrgbOutput ? encodeSrgb(color) : color, 1.0);
}

void main() {
  vec4 mean = texture(color, screenUv);
  if (isDenoised) {
    mean.rgb = texture(denoisedLighting, screenUv).rgb * reflectance(texture(albedo, screenUv));
  }
  vec3 light = unpremultiplied(mean);
  if (isDisplay) light = clamp(TONE_MAPPING(light), 0.0, 1.0);
  picture = mix(opaque(backdrop.rgb) * backdrop.a, opaque(light), mean.a);
  if (!premultiplies) picture.rgb = unpremultiplied(picture);
}
