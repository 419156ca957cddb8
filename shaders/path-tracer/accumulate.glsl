// Adds one sample to each pixel. The running means are read from one set of textures and written
// to another, which needs no blending of floats.

// (radius, distance to the plane in focus)
uniform vec2 lens;

uniform sampler2D previousColor;
uniform sampler2D previousAlbedo;
uniform sampler2D previousNormal;

layout(location = 0) out vec4 meanColor;
// The alpha holds the standard deviation of one sample's luminance.
layout(location = 1) out vec4 meanAlbedo;
// The alpha holds the luminance of the albedo.
layout(location = 2) out vec4 meanNormal;

// The denoiser's guides (albedo and normal) are half floats, in which a longer mean would drift.
const uint GUIDE_SAMPLES = 64u;

void lensRay(out vec3 origin, out vec3 direction) {
  startBounce(0);
  cameraRay(floor(gl_FragCoord.xy) + randomPair(USE_PIXEL), origin, direction);
  if (lens.x > 0.0) {
    vec3 onLens = cameraAxes * vec3(lens.x * sampleDisc(randomPair(USE_LENS)), 0.0);
    origin += onLens;
    direction -= onLens / lens.y;
  }
  direction = normalize(direction);
}

void main() {
  vec3 origin, direction;
  lensRay(origin, direction);
  tracePath(origin, direction);
  if (!bvhIsFinite(pathColor.rgb + guideAlbedo + guideNormal)) {
    pathColor.rgb = guideAlbedo = guideNormal = vec3(0.0);
  }

  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float weight = 1.0 / float(sampleIndex + 1u);
  vec4 color = texelFetch(previousColor, pixel, 0);
  meanColor = sampleIndex == 0u ? pathColor : color + (pathColor - color) * weight;

  vec4 albedo = texelFetch(previousAlbedo, pixel, 0);
  vec4 normal = texelFetch(previousNormal, pixel, 0);
  float guideWeight = sampleIndex < GUIDE_SAMPLES ? weight : 0.0;
  meanAlbedo.rgb = mix(albedo.rgb, guideAlbedo, guideWeight);
  meanNormal = mix(normal, vec4(guideNormal, luminance(guideAlbedo)), guideWeight);

  // Welford's update.
  float delta = min(abs(luminance(pathColor.rgb - color.rgb)), LARGEST_HALF);
  float variance = (1.0 - weight) * (albedo.a * albedo.a + weight * delta * delta);
  meanAlbedo.a = min(sqrt(variance), LARGEST_HALF);
}
