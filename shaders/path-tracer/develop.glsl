// Turns the film into a picture: exposure, tone mapping and sRGB. TONE_MAPPING names a function
// of three.js.

#include <tonemapping_pars_fragment>

uniform sampler2D color;
uniform sampler2D albedo;
uniform sampler2D denoisedLighting;
uniform bool isDenoised;
uniform bool premultiplies;
// The renderer's, sRGB-encoded. As in the raster view, it is not tone mapped.
uniform vec4 clearColor;

in vec2 screenUv;
out vec4 picture;

vec3 unpremultiplied(vec4 premultiplied) {
  return premultiplied.a > 0.0 ? premultiplied.rgb / premultiplied.a : vec3(0.0);
}

void main() {
  vec4 film = texture(color, screenUv);
  if (isDenoised) {
    film.rgb = texture(denoisedLighting, screenUv).rgb * reflectance(texture(albedo, screenUv));
  }
  vec3 encoded = encodeSrgb(clamp(TONE_MAPPING(unpremultiplied(film)), 0.0, 1.0));
  picture = mix(vec4(clearColor.rgb, 1.0) * clearColor.a, vec4(encoded, 1.0), film.a);
  if (!premultiplies) picture.rgb = unpremultiplied(picture);
}
