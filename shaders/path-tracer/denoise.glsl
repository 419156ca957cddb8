// One step of the edge-avoiding à-trous filter of Dammertz et al. (2010). As in Schied et al.,
// "Spatiotemporal Variance-Guided Filtering" (2017), it blurs only differences that noise can
// explain, so it fades out as the image converges.

// The alpha holds the standard error of the luminance.
uniform sampler2D lighting;
// The normal, and the luminance of the albedo.
uniform sampler2D guides;
// The distance between taps, in pixels.
uniform int spacing;

out vec4 filtered;

// The differences that cut a tap's weight to 1 / e.
const float NORMAL_TOLERANCE = 0.2;
const float NORMAL_TOLERANCE_ON_EDGE = 0.5;
const float ALBEDO_TOLERANCE = 0.25;
const float STANDARD_ERRORS = 3.0;
// A contrast this large gives a tap no weight. The clamp avoids dividing by zero where there is no
// noise.
const float MAX_UNEXPLAINED = 16.0;

void main() {
  ivec2 centre = ivec2(gl_FragCoord.xy), last = textureSize(lighting, 0) - 1;
  vec4 own = texelFetch(lighting, centre, 0), ownGuides = texelFetch(guides, centre, 0);
  // A pixel that an edge crosses has a short mean normal, unlike any neighbour's. It has to borrow
  // from both sides, or it would stay noisy.
  float normalLength = min(length(ownGuides.xyz), 1.0);
  float onEdge = 4.0 * normalLength * (1.0 - normalLength);
  vec4 tolerances =
    vec4(vec3(mix(NORMAL_TOLERANCE, NORMAL_TOLERANCE_ON_EDGE, onEdge)), ALBEDO_TOLERANCE);

  vec3 sum = vec3(0.0);
  float variance = 0.0, total = 0.0;
  for (int tap = 0; tap < 9; tap++) {
    ivec2 offset = ivec2(tap % 3, tap / 3) - 1;
    ivec2 pixel = clamp(centre + offset * spacing, ivec2(0), last);
    vec4 other = texelFetch(lighting, pixel, 0);
    vec4 change = (texelFetch(guides, pixel, 0) - ownGuides) / tolerances;
    float contrast = abs(luminance(other.rgb - own.rgb));
    float noise = STANDARD_ERRORS * length(vec2(own.a, other.a));
    float unexplained = contrast > 0.0 ? contrast / max(noise, contrast / MAX_UNEXPLAINED) : 0.0;
    float dissimilarity = dot(change, change) + unexplained * unexplained;
    float weight = exp(-dissimilarity) / float(1 << (abs(offset.x) + abs(offset.y)));
    sum += weight * other.rgb;
    variance += weight * weight * other.a * other.a;
    total += weight;
  }
  filtered = vec4(sum, sqrt(variance)) / total;
}
