// The glTF metallic-roughness model: a clear coat over a mix of metal, glass, and a dielectric
// with a diffuse base. Each layer gets just the light that the one above does not reflect. Light
// that bounces between facets is restored, so that a white surface loses none: on metal as in
// Turquin, "Practical Multiple Scattering Compensation for Microfacet Models" (2019), and on glass
// as a diffuse lobe, after Kulla and Conty, "Revisiting Physically Based Shading" (2017).

const float COAT_IOR = 1.5;
const float COAT_ALBEDO_LAYER = 0.0;

// What does not depend on the light's direction.
struct Lobes {
  vec3 diffuse;
  vec3 metal;
  float dielectric;
  float glass;
  // The index of refraction beyond the glass over that before it.
  float eta;
  // The share of the glass's light that meets a second facet, and the part of it that passes.
  float masked;
  float maskedPassing;
  // The chance of sampling (diffuse, opaque reflection, glass, coat).
  vec4 chances;
};

vec3 metalFresnel(vec3 color, float cosine) {
  float grazing = clamp(1.0 - cosine, 0.0, 1.0);
  return mix(color, vec3(1.0), grazing * grazing * grazing * grazing * grazing);
}

Lobes weighLobes(Surface surface, vec3 toViewer) {
  float coatAlbedo = 0.0;
  #ifdef HAS_CLEARCOAT
  float coatCosine = dot(surface.smoothNormal, toViewer);
  coatAlbedo = surface.clearcoat *
    singleBounceAlbedos(coatCosine, surface.clearcoatRoughness, COAT_ALBEDO_LAYER).y;
  #endif
  float cosine = dot(surface.normal, toViewer);
  vec4 albedos = singleBounceAlbedos(cosine, surface.roughness, surface.albedoLayer);
  float metal = (1.0 - coatAlbedo) * surface.metalness;
  float glass = (1.0 - coatAlbedo - metal) * surface.transmission;
  float opaque = 1.0 - coatAlbedo - metal - glass;
  bool isInside = surface.isSolid && !surface.isFront;

  Lobes lobes;
  lobes.metal = metal * (1.0 + surface.color * (1.0 / albedos.x - 1.0));
  lobes.dielectric = opaque * surface.specular;
  lobes.diffuse = (opaque - lobes.dielectric * albedos.y) * surface.color;
  lobes.glass = glass;
  lobes.eta = isInside ? 1.0 / surface.ior : surface.ior;
  lobes.masked = max(1.0 - (isInside ? albedos.w : surface.isSolid ? albedos.z : albedos.x), 0.0);
  // Light that has forgotten its direction divides between two media as their squared indices do.
  lobes.maskedPassing = surface.isSolid
    ? lobes.eta * lobes.eta / (1.0 + lobes.eta * lobes.eta)
    : 1.0 - albedos.y / albedos.x;

  float reflected = metal * bvhLargest(metalFresnel(surface.color, cosine)) +
    lobes.dielectric * albedos.y;
  vec4 shares = max(vec4(bvhLargest(lobes.diffuse), reflected, glass, coatAlbedo), 0.0);
  float total = dot(shares, vec4(1.0));
  lobes.chances = total > 0.0 ? shares / total : vec4(1.0, 0.0, 0.0, 0.0);
  return lobes;
}

// Each part below returns the BSDF times the light's cosine, with the density of sampleBsdf in w.

vec4 reflection(Surface surface, Lobes lobes, vec3 toViewer, vec3 toLight) {
  vec3 facet = normalize(toViewer + toLight);
  float cosine = dot(toViewer, facet);
  vec3 strength = lobes.metal * metalFresnel(surface.color, cosine) +
    lobes.dielectric * fresnel(cosine, surface.ior);
  float width = widthOf(surface.roughness);
  vec2 facets = 0.25 * visibleFacets(surface.normal, toViewer, toLight, facet, width);
  float lambert = dot(surface.normal, toLight) / PI;
  vec4 sum = vec4(lobes.diffuse, lobes.chances.x) * lambert +
    vec4(strength * facets.x, lobes.chances.y * facets.y);
  #ifdef HAS_TRANSMISSION
  float glass = fresnel(cosine, lobes.eta) * facets.x +
    lobes.masked * (1.0 - lobes.maskedPassing) * lambert;
  sum += vec4(vec3(lobes.glass), lobes.chances.z) * glass;
  #endif
  return sum;
}

// A solid refracts as in Walter et al., "Microfacet Models for Refraction through Rough Surfaces"
// (2007). A thin wall sends its reflection on to the other side.
vec4 transmission(Surface surface, Lobes lobes, vec3 toViewer, vec3 toLight) {
  vec3 halfway = toViewer +
    (surface.isSolid ? lobes.eta * toLight : reflect(toLight, surface.normal));
  vec3 facet = normalize(halfway) * sign(dot(halfway, surface.normal));
  float viewCosine = dot(toViewer, facet), lightCosine = -dot(toLight, facet);
  float glass = lobes.masked * lobes.maskedPassing * -dot(surface.normal, toLight) / PI;
  if (viewCosine > 0.0 && (lightCosine > 0.0 || !surface.isSolid)) {
    float spreading = surface.isSolid
      ? viewCosine * lightCosine * lobes.eta * lobes.eta / dot(halfway, halfway)
      : 0.25;
    glass += spreading * (1.0 - fresnel(viewCosine, lobes.eta)) *
      visibleFacets(surface.normal, toViewer, toLight, facet, widthOf(surface.roughness)).x;
  }
  // A ray crosses a solid's surface twice, and is to be tinted once.
  vec3 tint = surface.isSolid ? sqrt(surface.color) : surface.color;
  return vec4(lobes.glass * tint, lobes.chances.z) * glass;
}

vec4 coat(Surface surface, Lobes lobes, vec3 toViewer, vec3 toLight) {
  vec3 facet = normalize(toViewer + toLight);
  float width = widthOf(surface.clearcoatRoughness);
  vec2 facets = 0.25 * visibleFacets(surface.smoothNormal, toViewer, toLight, facet, width);
  float strength = surface.clearcoat * fresnel(dot(toViewer, facet), COAT_IOR);
  return vec4(vec3(strength * facets.x), lobes.chances.w * facets.y);
}

vec4 evaluateBsdf(Surface surface, Lobes lobes, vec3 toViewer, vec3 toLight) {
  vec4 sum = vec4(0.0);
  float cosine = dot(surface.normal, toLight);
  if (cosine > 0.0) sum = reflection(surface, lobes, toViewer, toLight);
  #ifdef HAS_TRANSMISSION
  if (cosine < 0.0 && lobes.glass > 0.0) sum = transmission(surface, lobes, toViewer, toLight);
  #endif
  #ifdef HAS_CLEARCOAT
  if (dot(surface.smoothNormal, toLight) > 0.0) sum += coat(surface, lobes, toViewer, toLight);
  #endif
  return sum;
}

// Follows a ray off a facet of glass. If another facet is in its way it scatters again, so the
// density is the BSDF itself, and the many bounces inside rough glass add no noise to a path.
vec3 sampleGlass(
  Surface surface, Lobes lobes, mat3 frame, vec3 toViewer, vec3 facet, float choice,
  out bool transmits
) {
  vec3 toLight = reflect(-toViewer, facet);
  transmits = choice < 1.0 - fresnel(dot(toViewer, facet), lobes.eta);
  if (transmits) {
    toLight = surface.isSolid
      ? refract(-toViewer, facet, 1.0 / lobes.eta)
      : reflect(toLight, surface.normal);
  }
  vec2 facets = visibleFacets(surface.normal, toViewer, toLight, facet, widthOf(surface.roughness));
  vec2 random = randomPair(USE_MASKING);
  bool isOnItsSide = (dot(surface.normal, toLight) < 0.0) == transmits;
  if (isOnItsSide && random.x * facets.y < facets.x) return toLight;
  transmits = random.y < lobes.maskedPassing;
  return frame * onHemisphere(randomPair(USE_RESCATTER)) * (transmits ? -1.0 : 1.0);
}

// Returns false if the facet sends the ray to the wrong side of the surface.
bool sampleBsdf(
  Surface surface, Lobes lobes, vec3 toViewer, float choice, vec2 random,
  out vec3 toLight, out bool transmits
) {
  float afterDiffuse = choice - lobes.chances.x;
  float intoGlass = afterDiffuse - lobes.chances.y;
  bool isCoat = lobes.chances.w > 0.0 && intoGlass >= lobes.chances.z;
  mat3 frame = frameAround(isCoat ? surface.smoothNormal : surface.normal);
  float width = widthOf(isCoat ? surface.clearcoatRoughness : surface.roughness);
  vec3 facet = sampleFacet(frame, toViewer, width, random);

  toLight = reflect(-toViewer, facet);
  transmits = false;
  if (afterDiffuse < 0.0) toLight = frame * onHemisphere(random);
  #ifdef HAS_TRANSMISSION
  if (intoGlass >= 0.0 && intoGlass < lobes.chances.z) {
    toLight =
      sampleGlass(surface, lobes, frame, toViewer, facet, intoGlass / lobes.chances.z, transmits);
  }
  #endif
  toLight = normalize(toLight);
  return dot(frame[2], toLight) * (transmits ? -1.0 : 1.0) > 0.0;
}
