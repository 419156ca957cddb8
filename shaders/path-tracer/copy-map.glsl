// Copies a texture of any size and format to a layer of the map array.

uniform sampler2D source;
// The GPU decodes such a source. It is encoded again, since eight linear bits would band.
uniform bool isSrgb;

in vec2 screenUv;
out vec4 texel;

void main() {
  texel = texture(source, screenUv);
  if (isSrgb) texel.rgb = encodeSrgb(texel.rgb);
}
