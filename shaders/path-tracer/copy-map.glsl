// Copies a texture of any size and format to a layer of a map array. The GPU decodes an sRGB source
// as it reads, and encodes an sRGB layer as it writes.

uniform sampler2D source;

in vec2 screenUv;
out vec4 texel;

void main() {
  texel = texture(source, screenUv);
}
