// The GGX distribution, and the share of light that one bounce off it returns.
// albedo-table.ts integrates these same formulas.

// u is the square root of the view's cosine, v is the roughness, and each index of refraction has a
// layer. The channels are (a perfect mirror, a dielectric's reflection, glass from outside, glass
// from inside).
uniform sampler2DArray albedoTable;

vec4 singleBounceAlbedos(float cosine, float roughness, float layer) {
  vec2 place = vec2(sqrt(cosine), roughness) * float(ALBEDO_SIDE - 1) + 0.5;
  return textureLod(albedoTable, vec3(place / float(ALBEDO_SIDE), layer), 0.0);
}

float ggxAlpha(float roughness) {
  return max(roughness * roughness, MIN_ALPHA);
}

// `eta` is the index of refraction beyond the surface over that before it.
float fresnel(float cosine, float eta) {
  // Zero under total internal reflection, which makes both amplitudes 1.
  float refracted = sqrt(max(1.0 - (1.0 - cosine * cosine) / (eta * eta), 0.0));
  vec2 incoming = vec2(cosine, eta * cosine), outgoing = vec2(eta * refracted, refracted);
  vec2 amplitudes = (incoming - outgoing) / (incoming + outgoing);
  return 0.5 * dot(amplitudes, amplitudes);
}

// (D G2, D G1) over the view's cosine, with the height-correlated Smith terms of Heitz,
// "Understanding the Masking-Shadowing Function in Microfacet-Based BRDFs" (2014).
// Times the view's cosine to the facet, the second is the density of sampleVisibleNormal.
vec2 ggxTerms(vec3 normal, vec3 toViewer, vec3 toLight, vec3 facet, float alpha) {
  float alphaSquared = alpha * alpha;
  // The cross product keeps the digits that 1 - cos² would lose on a smooth surface.
  vec3 tilt = cross(normal, facet);
  float upright = dot(normal, facet);
  float spread = dot(tilt, tilt) / alphaSquared + upright * upright;
  float density = 1.0 / (PI * alphaSquared * spread * spread);

  vec2 cosines = abs(vec2(dot(normal, toViewer), dot(normal, toLight)));
  vec2 roots = sqrt(alphaSquared + (1.0 - alphaSquared) * cosines * cosines);
  return 2.0 * density * vec2(cosines.y / dot(cosines, roots.yx), 1.0 / (cosines.x + roots.x));
}

// Duff et al., "Building an Orthonormal Basis, Revisited" (2017).
mat3 orthonormalBasis(vec3 n) {
  float side = n.z < 0.0 ? -1.0 : 1.0;
  float a = -1.0 / (side + n.z);
  float b = n.x * n.y * a;
  return mat3(1.0 + side * n.x * n.x * a, side * b, -side * n.x, b, side + n.y * n.y * a, -n.y, n);
}

// Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps" (2023).
vec3 sampleVisibleNormal(mat3 frame, vec3 toViewer, float alpha, vec2 random) {
  vec3 stretch = vec3(alpha, alpha, 1.0);
  vec3 view = normalize(toViewer * frame * stretch);
  float height = mix(1.0, -view.z, random.x);
  vec3 onCap = vec3(sqrt(max(1.0 - height * height, 0.0)) * onCircle(random.y), height);
  return frame * normalize((onCap + view) * stretch);
}
