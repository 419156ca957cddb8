// The denoiser's first step: each pixel's lighting without fireflies, and how uncertain it is.

uniform sampler2D color;
uniform sampler2D albedo;
uniform float samples;

// The alpha holds the standard error of the luminance.
out vec4 lighting;

// With fewer samples than this, neighbours tell more about the noise than a pixel's own history.
const float FEW_SAMPLES = 4.0;
// A pixel this many times as bright as all its neighbours is clamped as a firefly, but only by as
// much as its own noise can explain. What remains is a real highlight.
const float FIREFLY = 2.0;
const float STANDARD_ERRORS = 2.0;

void main() {
  ivec2 last = textureSize(color, 0) - 1;
  vec4 own;
  float brightest = 0.0;
  // The 3 × 3 means of the luminance, of its square, and of the variance of one sample.
  vec3 means = vec3(0.0);
  for (int tap = 0; tap < 9; tap++) {
    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + ivec2(tap % 3, tap / 3) - 1, ivec2(0), last);
    vec4 guide = texelFetch(albedo, pixel, 0);
    vec3 value = min(texelFetch(color, pixel, 0).rgb / reflectance(guide), LARGEST_HALF);
    float level = luminance(value);
    float deviation = guide.a / luminance(reflectance(guide));
    means += vec3(level, level * level, deviation * deviation) / 9.0;
    if (tap == 4) own = vec4(value, deviation);
    else brightest = max(brightest, level);
  }
  float variance = samples < FEW_SAMPLES ? means.y - means.x * means.x : means.z / samples;
  float level = luminance(own.rgb);
  float certain = samples < FEW_SAMPLES ? 0.0 : level - STANDARD_ERRORS * own.a / sqrt(samples);
  float allowed = max(FIREFLY * brightest, certain);
  if (level > allowed) own.rgb *= allowed / level;
  lighting = vec4(own.rgb, min(sqrt(max(variance, 0.0)), LARGEST_HALF));
}
