// Follows one path from the camera, with next-event estimation, multiple importance sampling and
// Russian roulette. Drivers inline every call, so the tree is traversed from one place only.

uniform int bounces;
// If false, pixels whose camera rays miss stay transparent.
uniform bool showsEnvironment;

const vec3 GROUND_COLOR = vec3(0.27);
const int FIRST_ROULETTE_BOUNCE = 2;
// In place of a PDF: light sampling could not have produced this ray, so its MIS weight is 1.
const float NO_MIS = -1.0;

// The path so far.
vec4 pathColor;
vec3 throughput;
// The absorption coefficient of the volume that the ray is in.
vec3 absorption;
bool hasReflected;

// Its next ray.
bool isAlive;
vec3 rayOrigin;
vec3 rayDirection;
float rayDensity;

// Its last shadow ray, and the light that this adds if it is not occluded.
vec3 shadowOrigin;
vec3 shadowLight;

// For the denoiser: the first surface that is not a mirror or clear glass.
bool needsGuides;
vec3 guideAlbedo;
vec3 guideNormal;

// Traces the shadow ray, if there is one, and then the path's own. Returns whether that one hit.
bool traceRays(int bounce) {
  bool isShadow = shadowLight != vec3(0.0);
  int shadowKind = lightDensity == DELTA_LIGHT ? PUNCTUAL_RAY : SHADOW_RAY;
  bool isHit, hasNextRay;
  do {
    isHit = trace(
      isShadow ? shadowKind : bounce == 0 ? CAMERA_RAY : BOUNCE_RAY,
      isShadow ? shadowOrigin : rayOrigin,
      isShadow ? lightDirection : rayDirection,
      isShadow ? lightDistance : BVH_FAR
    );
    if (isShadow && !isHit) pathColor.rgb += shadowLight;
    hasNextRay = isShadow && isAlive;
    isShadow = false;
  } while (hasNextRay);
  shadowLight = vec3(0.0);
  return isHit;
}

// Adds emission that the ray has hit, weighted by MIS. `density` is its PDF under light sampling.
void addEmission(vec3 radiance, float density) {
  float share = rayDensity == NO_MIS ? 1.0 : 1.0 - lightMisWeight(density, rayDensity);
  pathColor.rgb += throughput * radiance * share;
}

// Handles a ray that misses every triangle, and so reaches the ground or the sky.
void shadeMiss(int bounce) {
  float density;
  vec3 sky = environmentToward(rayDirection, density);
  if (bounce == 0 && !showsEnvironment) {
    sky = vec3(0.0);
    pathColor.a = groundCoverage;
  }
  if (needsGuides) {
    // The same wherever the ray ends, so that the denoiser smooths the ground's fading rim.
    guideAlbedo = min(throughput * mix(sky, GROUND_COLOR, groundCoverage), 1.0);
    guideNormal = groundNormal * groundCoverage;
    needsGuides = false;
  }
  // A camera ray blends ground and sky instead of choosing one, because the denoiser does not
  // smooth the alpha.
  float groundShare = bounce == 0 ? groundCoverage : float(hitIsGround);
  addEmission(sky * (1.0 - groundShare), density);
  throughput *= groundShare;
  isAlive = hitIsGround;
}

// Reads the surface that the ray has hit, and adds what it emits.
void loadSurface(out vec3 point, out float rayOffset) {
  setMatteSurface(groundNormal, GROUND_COLOR);
  point = rayOrigin + bvhHitDistance * rayDirection;
  rayOffset = 0.0;
  vec3 emission = vec3(0.0);
  if (!hitIsGround) {
    int material = materialOf(bvhHit);
    point = surfacePoint(bvhHit, bvhHitBarycentric, faceNormal, rayOffset);
    surfaceIsFront = bvhHitIsFront;
    if (!bvhHitIsFront) faceNormal = -faceNormal;
    readNormals(material, bvhHit, bvhHitBarycentric, -rayDirection);
    readMaterial(material, bvhHit, bvhHitBarycentric);
    #ifdef HAS_EMITTERS
    emission = emittedRadiance(material, bvhHit, bvhHitBarycentric, bvhHitIsFront, rayDirection);
    float cosine = abs(dot(faceNormal, rayDirection));
    addEmission(emission, emitterDensityFrom(material, bvhHitDistance, cosine));
    #endif
    #ifdef HAS_UNLIT
    if (has(flagsOf(material), FLAG_UNLIT)) {
      pathColor.rgb += throughput * surfaceColor;
      isAlive = false;
    }
    #endif
  }
  if (needsGuides) {
    const float MIRROR_ROUGHNESS = 0.12;
    guideAlbedo = min(throughput * (surfaceColor + emission), 1.0);
    guideNormal = shadingNormal;
    needsGuides = surfaceRoughness < MIRROR_ROUGHNESS &&
      max(surfaceMetalness, surfaceTransmission) > 0.5;
  }
}

vec3 absorptionBeyond(bool transmits) {
  #ifdef HAS_TRANSMISSION
  if (transmits && surfaceIsSolid) {
    return surfaceIsFront ? tableAt(materialOf(bvhHit) + MATERIAL_VOLUME).rgb : vec3(0.0);
  }
  #endif
  return absorption;
}

// Beer's law. The distance to the sky or to a directional light is BVH_FAR.
vec3 transmittance(vec3 coefficients, float far) {
  return exp(-min(coefficients, LARGEST_FACTOR) * min(far, LARGEST_FACTOR));
}

// Whether the triangle and its shading normal put a direction on the same side.
bool sidesAgree(vec3 direction) {
  return dot(faceNormal, direction) * dot(shadingNormal, direction) > 0.0;
}

void sampleDirectLight(vec3 point, vec3 offset, float choice) {
  if (!sampleLight(point + offset, choice, randomPair(USE_LIGHT))) return;
  if (!sidesAgree(lightDirection)) return;
  bool transmits = dot(faceNormal, lightDirection) < 0.0;
  // Shadow rays to punctual lights pass through glass, so the last reflection has counted this
  // light already.
  if (transmits && hasReflected && lightDensity == DELTA_LIGHT) return;
  vec4 bsdf = evaluateBsdf(-rayDirection, lightDirection);
  shadowOrigin = transmits ? point - offset : point + offset;
  shadowLight = throughput * bsdf.rgb * lightRadiance * lightMisWeight(lightDensity, bsdf.w);
  #ifdef HAS_TRANSMISSION
  shadowLight *= transmittance(absorptionBeyond(transmits), lightDistance);
  #endif
}

void scatter(vec3 point, vec3 offset, float choice) {
  vec3 toViewer = -rayDirection;
  bool transmits;
  vec2 random = randomPair(USE_DIRECTION);
  isAlive = sampleBsdf(toViewer, choice, random, rayDirection, transmits);
  vec4 bsdf = evaluateBsdf(toViewer, rayDirection);
  isAlive = isAlive && bsdf.w > 0.0;
  if (isAlive) throughput *= bsdf.rgb / bsdf.w;
  rayDensity = sidesAgree(rayDirection) ? bsdf.w : NO_MIS;
  rayOrigin = transmits ? point - offset : point + offset;
  absorption = absorptionBeyond(transmits);
  hasReflected = hasReflected || !transmits;
  // A shading normal can send a ray to the wrong side of its triangle. Reflecting it back avoids
  // both light leaks and dark rims.
  if ((dot(faceNormal, rayDirection) < 0.0) != transmits) {
    rayDirection = reflect(rayDirection, faceNormal);
  }
}

void russianRoulette() {
  float survival = min(bvhMaxComponent(throughput), 1.0);
  isAlive = isAlive && randomPair(USE_ROULETTE).x < survival;
  if (isAlive) throughput /= survival;
}

void shadeHit(int bounce) {
  #ifdef HAS_TRANSMISSION
  throughput *= transmittance(absorption, bvhHitDistance);
  #endif
  vec3 point;
  float rayOffset;
  loadSurface(point, rayOffset);
  isAlive = isAlive && bounce < bounces;
  if (!isAlive) return;

  computeLobeWeights(-rayDirection);
  vec3 offset = rayOffset * faceNormal;
  vec2 choices = randomPair(USE_CHOICES);
  sampleDirectLight(point, offset, choices.x);
  scatter(point, offset, choices.y);
  if (bounce >= FIRST_ROULETTE_BOUNCE) russianRoulette();
  // A ray cannot hit the triangle that it starts from, so skip it whatever the rounding.
  bvhSkip = bvhHit;
}

void tracePath(vec3 origin, vec3 direction) {
  pathColor = vec4(0.0, 0.0, 0.0, 1.0);
  throughput = vec3(1.0);
  absorption = shadowLight = guideAlbedo = guideNormal = vec3(0.0);
  isAlive = needsGuides = true;
  hasReflected = false;
  rayOrigin = origin;
  rayDirection = direction;
  rayDensity = NO_MIS;

  int bounce = 0;
  do {
    startBounce(bounce);
    bool isHit = traceRays(bounce);
    if (isAlive && (hitIsGround || !isHit)) shadeMiss(bounce);
    if (isAlive) shadeHit(bounce);
    bounce++;
  } while (isAlive || shadowLight != vec3(0.0));
}
