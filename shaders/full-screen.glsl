// The vertex shader of every pass: one triangle that covers the viewport.

in vec3 position;
out vec2 screenUv;

void main() {
  screenUv = position.xy * 0.5 + 0.5;
  gl_Position = vec4(position.xy, 0.0, 1.0);
}
