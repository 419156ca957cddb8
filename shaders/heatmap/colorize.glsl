// Shows one of the counts through a colour ramp, and gives the surface its depth.

uniform sampler2D work;
uniform sampler2D facing;
// Picks one of the three counts.
uniform vec3 metric;
// The counts at the two ends of the ramp.
uniform vec2 range;
// sRGB-encoded.
uniform vec3 ramp[RAMP_STOPS];
uniform mat4 projection;
// From the camera to where its rays start, along its axis.
uniform float rayStart;
uniform bool isSrgbOutput;

in vec2 screenUv;
out vec4 color;

// Shading strong enough to show the shape, and too weak to be mistaken for a different count.
const float SHADING = 0.22;
// Rays that miss do work too. They are fainter, so that the model stands out.
const float MISS_OPACITY = 0.5;

vec3 rampAt(float fraction) {
  float place = clamp(fraction, 0.0, 1.0) * float(RAMP_STOPS - 1);
  int stop = min(int(place), RAMP_STOPS - 2);
  return mix(ramp[stop], ramp[stop + 1], place - float(stop));
}

float depthAt(float alongRay) {
  // Lines that lie in the surface are to be drawn in front of it.
  const float SETBACK = 1.002;
  vec4 clip = projection * vec4(0.0, 0.0, -(rayStart + alongRay * SETBACK), 1.0);
  return 0.5 + 0.5 * clip.z / clip.w;
}

void main() {
  vec4 counts = texture(work, screenUv);
  float count = dot(counts.xyz, metric);
  float span = range.y - range.x;
  vec3 heat = rampAt(span == 0.0 ? float(count > range.x) : (count - range.x) / span);
  bool isHit = counts.x > 0.0;
  if (isHit) heat *= 1.0 - SHADING * (1.0 - texture(facing, screenUv).x);
  if (!isSrgbOutput) heat = decodeSrgb(heat);
  if (isHit) {
    color = vec4(heat, 1.0);
    gl_FragDepth = depthAt(counts.w);
  } else {
    // Every ray visits the root.
    bool hasWorked = count > metric.y;
    color = hasWorked ? vec4(heat, 1.0) * MISS_OPACITY : vec4(0.0);
    gl_FragDepth = 1.0;
  }
}
