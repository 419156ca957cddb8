// Picks the one light that a bounce sends a shadow ray to. The environment, the emissive triangles
// and the punctual lights each give a candidate, and one is kept with a probability that follows
// its contribution. This is resampled importance sampling, as in Talbot, Cline and Egbert,
// "Importance Resampling for Global Illumination" (2005).

// Scales the PDFs of (light sampling, BSDF sampling). A zero turns that strategy off.
uniform vec2 strategies;

// In place of a PDF: the light has no area, so only light sampling can find it.
const float DELTA_LIGHT = -1.0;

// The candidate that is kept. Its radiance is already divided by its density.
vec3 lightDirection;
float lightDistance;
vec3 lightRadiance;
float lightDensity;

float keptScore;
float totalScore;
float lightChoice;

// The MIS weight of light sampling, by Veach's power heuristic. BSDF sampling gets the rest.
float lightMisWeight(float density, float bsdfDensity) {
  if (density == DELTA_LIGHT) return 1.0;
  if (density * strategies.x <= 0.0) return 0.0;
  float ratio = min(bsdfDensity * strategies.y / density, LARGEST_FACTOR);
  return 1.0 / (1.0 + ratio * ratio);
}

void addLightCandidate(vec3 direction, float far, vec3 radiance, float density) {
  float cosine = dot(faceNormal, direction);
  if (cosine <= 0.0 && surfaceTransmission == 0.0) return;
  // The root keeps a bright light that is always blocked from starving a dim one. The constant
  // allows for a shading normal that leans toward the light.
  float score = sqrt(max(luminance(radiance), 0.0) * (abs(cosine) + 0.1));
  if (score == 0.0) return;
  totalScore += score;
  float chance = score / totalScore;
  bool isKept = lightChoice < chance;
  vec2 interval = isKept ? vec2(0.0, chance) : vec2(chance, 1.0);
  lightChoice = min((lightChoice - interval.x) / (interval.y - interval.x), BELOW_ONE);
  if (isKept) {
    keptScore = score;
    lightDirection = direction;
    lightDistance = far;
    lightRadiance = radiance;
    lightDensity = density;
  }
}

#ifdef HAS_EMITTERS

// Each record is (its CDF interval, placement, triangle).
uniform usampler2D emitters;
uniform uint emitterCount;

// The radiance that a point emits along a ray. As in KHR_materials_clearcoat, a coat blocks the
// fraction that its Fresnel term reflects.
vec3 emittedRadiance(int material, uvec2 hit, vec3 barycentric, bool isFront, vec3 direction) {
  vec3 radiance = emissionAt(material, hit, barycentric, isFront);
  #ifdef HAS_CLEARCOAT
  if (radiance == vec3(0.0)) return radiance;
  vec3 normal = bvhNormalInScene(hit.x, meshNormalAt(material, hit, barycentric));
  vec3 reflected = schlickFresnel(vec3(COAT_REFLECTANCE), abs(dot(normal, direction)));
  radiance *= 1.0 - clearcoatAt(material, hit, barycentric) * reflected;
  #endif
  return radiance;
}

// The PDF over solid angle with which light sampling picks a point of this material at the distance
// `far`.
float emitterDensityFrom(int material, float far, float cosine) {
  return emitterDensity(material) * far * far / max(cosine, 1.0 - BELOW_ONE);
}

void addEmitterCandidate(vec3 point, vec2 random) {
  // The shadow ray stops this far along, which allows for the rounding of its own direction.
  const float SHORT_OF_LIGHT = 1.0 - 1.0 / 4096.0;
  if (emitterCount == 0u) return;
  uint index;
  uvec2 hit = sampleCdf(emitters, 0u, emitterCount, random.x, index).zw;
  float fromCorner = sqrt(random.x);
  vec3 barycentric = vec3(1.0 - fromCorner, fromCorner * vec2(1.0 - random.y, random.y));
  vec3 normal;
  float rayOffset;
  vec3 target = surfacePoint(hit, barycentric, normal, rayOffset);
  bool isFront = dot(normal, point - target) > 0.0;
  vec3 toTarget = target + normal * (isFront ? rayOffset : -rayOffset) - point;
  float far = length(toTarget);
  if (far == 0.0 || heightAboveCut(target) > 0.0) return;

  int material = materialOf(hit);
  vec3 direction = toTarget / far;
  float density = emitterDensityFrom(material, far, abs(dot(normal, direction)));
  if (density == 0.0) return;
  vec3 radiance = emittedRadiance(material, hit, barycentric, isFront, direction);
  radiance *= coverageAt(material, hit, barycentric) / density;
  addLightCandidate(direction, far * SHORT_OF_LIGHT, radiance, density);
}

#endif

#ifdef HAS_PUNCTUAL_LIGHTS

// The address of the first light, and the number of lights. punctual-lights.ts has their layout.
uniform ivec2 punctualLights;

// With three.js's falloff and cone.
void addPunctualCandidate(vec3 point, int light, float weight) {
  vec4 place = tableAt(light), power = tableAt(light + 1);
  vec4 axis = tableAt(light + 2), cone = tableAt(light + 3);
  vec3 direction = axis.xyz;
  float far = BVH_FAR;
  float strength = weight;
  if (place.w > 0.0) {
    far = length(place.xyz - point);
    if (far == 0.0) return;
    direction = (place.xyz - point) / far;
    float intoRange = min(axis.w * far, 1.0);
    float window = 1.0 - intoRange * intoRange * intoRange * intoRange;
    strength *= window * window / pow(far, power.w);
    strength *= smoothstep(cone.x, cone.y, dot(direction, axis.xyz));
  }
  addLightCandidate(direction, far, power.rgb * strength, DELTA_LIGHT);
}

// With many lights only every nth is a candidate, so that the cost of a bounce stays bounded.
void addPunctualCandidates(vec3 point, float random) {
  const int MAX_CANDIDATES = 8;
  int stride = (punctualLights.y + MAX_CANDIDATES - 1) / MAX_CANDIDATES;
  for (int light = int(random * float(stride)); light < punctualLights.y; light += stride) {
    addPunctualCandidate(point, punctualLights.x + 4 * light, float(stride));
  }
}

#endif

// Returns false if no light reaches this side of the surface.
bool sampleLight(vec3 point, float choice, vec2 random) {
  totalScore = keptScore = 0.0;
  lightChoice = choice;
  if (environmentIntensity > 0.0) {
    vec3 direction;
    float density;
    vec3 radiance = sampleEnvironment(random, direction, density);
    if (density > 0.0) addLightCandidate(direction, BVH_FAR, radiance / density, density);
  }
  #ifdef HAS_EMITTERS
  addEmitterCandidate(point, random);
  #endif
  #ifdef HAS_PUNCTUAL_LIGHTS
  addPunctualCandidates(point, random.x);
  #endif
  if (keptScore == 0.0) return false;
  lightRadiance *= totalScore / keptScore;
  return true;
}
