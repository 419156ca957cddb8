// The glTF metallic-roughness model: a clear coat over a mix of metal, glass, and a dielectric
// with a diffuse base. Each layer gets just the light that the one above does not reflect. Light
// that bounces between facets is restored, so that a white surface loses none: on metal as in
// Turquin, "Practical Multiple Scattering Compensation for Microfacet Models" (2019), and on glass
// as a diffuse lobe, after Kulla and Conty, "Revisiting Physically Based Shading" (2017).

const float COAT_IOR = 1.5;
// The reflectance of that index at normal incidence.
const float COAT_REFLECTANCE = 0.04;
const float COAT_ALBEDO_LAYER = 0.0;

// The lobe weights, which do not depend on the light's direction. They are globals for the reason
// given in surface.glsl.
vec3 diffuseWeight;
vec3 metalWeight;
float dielectricWeight;
float glassWeight;
// The index of refraction beyond the glass over that before it.
float glassEta;
// The fraction of the glass's light that hits a second microfacet, and how much of that is
// transmitted.
float maskedShare;
float maskedPassing;
// The probability of sampling each lobe: (diffuse, opaque reflection, glass, coat).
vec4 lobeProbabilities;

vec3 schlickFresnel(vec3 color, float cosine) {
  float grazing = clamp(1.0 - cosine, 0.0, 1.0);
  return mix(color, vec3(1.0), grazing * grazing * grazing * grazing * grazing);
}

void computeLobeWeights(vec3 toViewer) {
  float coatAlbedo = 0.0;
  #ifdef HAS_CLEARCOAT
  float coatCosine = dot(smoothNormal, toViewer);
  coatAlbedo = surfaceClearcoat *
    singleBounceAlbedos(coatCosine, surfaceClearcoatRoughness, COAT_ALBEDO_LAYER).y;
  #endif
  float cosine = dot(shadingNormal, toViewer);
  vec4 albedos = singleBounceAlbedos(cosine, surfaceRoughness, surfaceAlbedoLayer);
  float metal = (1.0 - coatAlbedo) * surfaceMetalness;
  float glass = (1.0 - coatAlbedo - metal) * surfaceTransmission;
  float opaque = 1.0 - coatAlbedo - metal - glass;
  bool isInside = surfaceIsSolid && !surfaceIsFront;

  metalWeight = metal * (1.0 + surfaceColor * (1.0 / albedos.x - 1.0));
  dielectricWeight = opaque * surfaceSpecular;
  diffuseWeight = (opaque - dielectricWeight * albedos.y) * surfaceColor;
  glassWeight = glass;
  glassEta = isInside ? 1.0 / surfaceIor : surfaceIor;
  maskedShare = max(1.0 - (isInside ? albedos.w : surfaceIsSolid ? albedos.z : albedos.x), 0.0);
  // Light that is fully diffused divides between two media in the ratio of their squared indices.
  maskedPassing = surfaceIsSolid
    ? glassEta * glassEta / (1.0 + glassEta * glassEta)
    : 1.0 - albedos.y / albedos.x;

  float reflected = metal * bvhMaxComponent(schlickFresnel(surfaceColor, cosine)) +
    dielectricWeight * albedos.y;
  vec4 shares = max(vec4(bvhMaxComponent(diffuseWeight), reflected, glass, coatAlbedo), 0.0);
  float total = dot(shares, vec4(1.0));
  lobeProbabilities = total > 0.0 ? shares / total : vec4(1.0, 0.0, 0.0, 0.0);
}

// Each lobe below returns the BSDF times the light's cosine in rgb, and the PDF of sampleBsdf in w.

vec4 reflection(vec3 toViewer, vec3 toLight) {
  vec3 facet = normalize(toViewer + toLight);
  float cosine = dot(toViewer, facet);
  vec3 strength = metalWeight * schlickFresnel(surfaceColor, cosine) +
    dielectricWeight * fresnel(cosine, surfaceIor);
  float alpha = ggxAlpha(surfaceRoughness);
  vec2 facets = 0.25 * ggxTerms(shadingNormal, toViewer, toLight, facet, alpha);
  float lambert = dot(shadingNormal, toLight) / PI;
  vec4 sum = vec4(diffuseWeight, lobeProbabilities.x) * lambert +
    vec4(strength * facets.x, lobeProbabilities.y * facets.y);
  #ifdef HAS_TRANSMISSION
  float glass = fresnel(cosine, glassEta) * facets.x +
    maskedShare * (1.0 - maskedPassing) * lambert;
  sum += vec4(vec3(glassWeight), lobeProbabilities.z) * glass;
  #endif
  return sum;
}

// A solid refracts as in Walter et al., "Microfacet Models for Refraction through Rough Surfaces"
// (2007). A thin wall transmits its reflection lobe, mirrored to the other side.
vec4 transmission(vec3 toViewer, vec3 toLight) {
  vec3 halfway = toViewer +
    (surfaceIsSolid ? glassEta * toLight : reflect(toLight, shadingNormal));
  vec3 facet = normalize(halfway) * sign(dot(halfway, shadingNormal));
  float viewCosine = dot(toViewer, facet), lightCosine = -dot(toLight, facet);
  float glass = maskedShare * maskedPassing * -dot(shadingNormal, toLight) / PI;
  if (viewCosine > 0.0 && (lightCosine > 0.0 || !surfaceIsSolid)) {
    float spreading = surfaceIsSolid
      ? viewCosine * lightCosine * glassEta * glassEta / dot(halfway, halfway)
      : 0.25;
    glass += spreading * (1.0 - fresnel(viewCosine, glassEta)) *
      ggxTerms(shadingNormal, toViewer, toLight, facet, ggxAlpha(surfaceRoughness)).x;
  }
  // A ray crosses a solid's surface twice, so each crossing applies the square root of the tint.
  vec3 tint = surfaceIsSolid ? sqrt(surfaceColor) : surfaceColor;
  return vec4(glassWeight * tint, lobeProbabilities.z) * glass;
}

vec4 coat(vec3 toViewer, vec3 toLight) {
  vec3 facet = normalize(toViewer + toLight);
  float alpha = ggxAlpha(surfaceClearcoatRoughness);
  vec2 facets = 0.25 * ggxTerms(smoothNormal, toViewer, toLight, facet, alpha);
  float strength = surfaceClearcoat * fresnel(dot(toViewer, facet), COAT_IOR);
  return vec4(vec3(strength * facets.x), lobeProbabilities.w * facets.y);
}

vec4 evaluateBsdf(vec3 toViewer, vec3 toLight) {
  vec4 sum = vec4(0.0);
  float cosine = dot(shadingNormal, toLight);
  if (cosine > 0.0) sum = reflection(toViewer, toLight);
  #ifdef HAS_TRANSMISSION
  if (cosine < 0.0 && glassWeight > 0.0) sum = transmission(toViewer, toLight);
  #endif
  #ifdef HAS_CLEARCOAT
  if (dot(smoothNormal, toLight) > 0.0) sum += coat(toViewer, toLight);
  #endif
  return sum;
}

// Scatters a ray at a microfacet of glass. If another microfacet masks it, it scatters again
// diffusely. The PDF then equals the BSDF, so multiple scattering in rough glass adds no noise.
vec3 sampleGlass(mat3 frame, vec3 toViewer, vec3 facet, float choice, out bool transmits) {
  vec3 toLight = reflect(-toViewer, facet);
  transmits = choice < 1.0 - fresnel(dot(toViewer, facet), glassEta);
  if (transmits) {
    toLight = surfaceIsSolid
      ? refract(-toViewer, facet, 1.0 / glassEta)
      : reflect(toLight, shadingNormal);
  }
  vec2 facets = ggxTerms(shadingNormal, toViewer, toLight, facet, ggxAlpha(surfaceRoughness));
  vec2 random = randomPair(USE_MASKING);
  bool isOnItsSide = (dot(shadingNormal, toLight) < 0.0) == transmits;
  if (isOnItsSide && random.x * facets.y < facets.x) return toLight;
  transmits = random.y < maskedPassing;
  return frame * sampleCosineHemisphere(randomPair(USE_RESCATTER)) * (transmits ? -1.0 : 1.0);
}

// Returns false if the facet sends the ray to the wrong side of the surface.
bool sampleBsdf(vec3 toViewer, float choice, vec2 random, out vec3 toLight, out bool transmits) {
  float afterDiffuse = choice - lobeProbabilities.x;
  float intoGlass = afterDiffuse - lobeProbabilities.y;
  bool isCoat = lobeProbabilities.w > 0.0 && intoGlass >= lobeProbabilities.z;
  mat3 frame = orthonormalBasis(isCoat ? smoothNormal : shadingNormal);
  float alpha = ggxAlpha(isCoat ? surfaceClearcoatRoughness : surfaceRoughness);
  vec3 facet = sampleVisibleNormal(frame, toViewer, alpha, random);

  toLight = reflect(-toViewer, facet);
  transmits = false;
  if (afterDiffuse < 0.0) toLight = frame * sampleCosineHemisphere(random);
  #ifdef HAS_TRANSMISSION
  if (intoGlass >= 0.0 && intoGlass < lobeProbabilities.z) {
    toLight = sampleGlass(frame, toViewer, facet, intoGlass / lobeProbabilities.z, transmits);
  }
  #endif
  toLight = normalize(toLight);
  return dot(frame[2], toLight) * (transmits ? -1.0 : 1.0) > 0.0;
}
