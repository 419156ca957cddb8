// Turns the film into a picture: exposure, tone mapping and sRGB. TONE_MAPPING names a function
// of three.js.

#include <tonemapping_pars_fragment>

uniform sampler2D color;
uniform sampler2D albedo;
uniform sampler2D denoisedLighting;
uniform bool isDenoised;
uniform bool premultiplies;

in vec2 screenUv;
out vec4 picture;

void main() {
  vec4 film = texture(color, screenUv);
  if (isDenoised) {
    film.rgb = texture(denoisedLighting, screenUv).rgb * reflectance(texture(albedo, screenUv));
  }
  vec3 straight = film.a > 0.0 ? film.rgb / film.a : vec3(0.0);
  picture = vec4(encodeSrgb(clamp(TONE_MAPPING(straight), 0.0, 1.0)), film.a);
  if (premultiplies) picture.rgb *= film.a;
}
