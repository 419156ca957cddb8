// Follows one path from the camera, with next-event estimation, multiple importance sampling and
// Russian roulette. Drivers inline every call, so the tree is traversed from one place only.

uniform int bounces;
// Otherwise the film stays clear where the camera misses.
uniform bool showsEnvironment;

const vec3 GROUND_COLOR = vec3(0.27);
const int FIRST_ROULETTE_BOUNCE = 2;
// The density of a ray that light sampling could not have produced.
const float UNRIVALLED = -1.0;

// The path so far.
vec4 pathColor;
vec3 throughput;
// Per unit of length, in the volume that the ray is in.
vec3 absorption;
bool hasReflected;

// Its next ray.
bool isAlive;
vec3 rayOrigin;
vec3 rayDirection;
float rayDensity;

// Its last shadow ray, toward the kept light, and what that adds if nothing is in the way.
vec3 shadowOrigin;
vec3 shadowLight;

// For the denoiser: the first surface that is not a mirror or clear glass.
bool seeksGuides;
vec3 guideAlbedo;
vec3 guideNormal;

// Traces the shadow ray, if there is one, and then the path's own. Returns whether that one hit.
bool traceRays(int bounce) {
  bool isShadow = shadowLight != vec3(0.0);
  int shadowKind = lightDensity == POINT_LIKE ? PUNCTUAL_RAY : SHADOW_RAY;
  bool isHit, isAnotherDue;
  do {
    isHit = trace(
      isShadow ? shadowKind : bounce == 0 ? CAMERA_RAY : BOUNCE_RAY,
      isShadow ? shadowOrigin : rayOrigin,
      isShadow ? lightDirection : rayDirection,
      isShadow ? lightDistance : BVH_FAR
    );
    if (isShadow && !isHit) pathColor.rgb += shadowLight;
    isAnotherDue = isShadow && isAlive;
    isShadow = false;
  } while (isAnotherDue);
  shadowLight = vec3(0.0);
  return isHit;
}

// Adds light that the ray has run into, and that light sampling finds with `density`.
void gather(vec3 radiance, float density) {
  float share = rayDensity == UNRIVALLED ? 1.0 : 1.0 - lightShare(density, rayDensity);
  pathColor.rgb += throughput * radiance * share;
}

// For a ray that has passed every triangle, and goes on to the ground or the sky.
void leaveModel(int bounce) {
  float density;
  vec3 sky = environmentToward(rayDirection, density);
  if (bounce == 0 && !showsEnvironment) {
    sky = vec3(0.0);
    pathColor.a = groundCoverage;
  }
  if (seeksGuides) {
    // The same wherever the ray ends, so that the denoiser smooths the ground's fading rim.
    guideAlbedo = min(throughput * mix(sky, GROUND_COLOR, groundCoverage), 1.0);
    guideNormal = groundNormal * groundCoverage;
    seeksGuides = false;
  }
  // A camera ray is shared between the two, since the denoiser does not smooth the alpha.
  float groundShare = bounce == 0 ? groundCoverage : float(hitIsGround);
  gather(sky * (1.0 - groundShare), density);
  throughput *= groundShare;
  isAlive = hitIsGround;
}

// Reads the surface that the ray has hit, and gathers what it emits.
void arrive(out vec3 point, out float clearance) {
  setMatteSurface(groundNormal, GROUND_COLOR);
  point = rayOrigin + bvhHitDistance * rayDirection;
  clearance = 0.0;
  vec3 emission = vec3(0.0);
  if (!hitIsGround) {
    int material = materialOf(bvhHit);
    point = locate(bvhHit, bvhHitBarycentric, faceNormal, clearance);
    surfaceIsFront = bvhHitIsFront;
    if (!bvhHitIsFront) faceNormal = -faceNormal;
    readNormals(material, bvhHit, bvhHitBarycentric, -rayDirection);
    readMaterial(material, bvhHit, bvhHitBarycentric);
    #ifdef HAS_EMITTERS
    emission = emittedRadiance(material, bvhHit, bvhHitBarycentric, bvhHitIsFront, rayDirection);
    float cosine = abs(dot(faceNormal, rayDirection));
    gather(emission, emitterDensityFrom(material, bvhHitDistance, cosine));
    #endif
    #ifdef HAS_UNLIT
    if (has(flagsOf(material), FLAG_UNLIT)) {
      pathColor.rgb += throughput * surfaceColor;
      isAlive = false;
    }
    #endif
  }
  if (seeksGuides) {
    const float MIRROR_ROUGHNESS = 0.12;
    guideAlbedo = min(throughput * (surfaceColor + emission), 1.0);
    guideNormal = shadingNormal;
    seeksGuides = surfaceRoughness < MIRROR_ROUGHNESS &&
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

void aimAtLight(vec3 point, vec3 lift, float choice) {
  if (!sampleLight(point + lift, choice, randomPair(USE_LIGHT))) return;
  if (!sidesAgree(lightDirection)) return;
  bool transmits = dot(faceNormal, lightDirection) < 0.0;
  // The surface that reflected has had this light through the glass already.
  if (transmits && hasReflected && lightDensity == POINT_LIKE) return;
  vec4 bsdf = evaluateBsdf(-rayDirection, lightDirection);
  shadowOrigin = transmits ? point - lift : point + lift;
  shadowLight = throughput * bsdf.rgb * lightRadiance * lightShare(lightDensity, bsdf.w);
  #ifdef HAS_TRANSMISSION
  shadowLight *= transmittance(absorptionBeyond(transmits), lightDistance);
  #endif
}

void scatter(vec3 point, vec3 lift, float choice) {
  vec3 toViewer = -rayDirection;
  bool transmits;
  vec2 random = randomPair(USE_DIRECTION);
  isAlive = sampleBsdf(toViewer, choice, random, rayDirection, transmits);
  vec4 bsdf = evaluateBsdf(toViewer, rayDirection);
  isAlive = isAlive && bsdf.w > 0.0;
  if (isAlive) throughput *= bsdf.rgb / bsdf.w;
  rayDensity = sidesAgree(rayDirection) ? bsdf.w : UNRIVALLED;
  rayOrigin = transmits ? point - lift : point + lift;
  absorption = absorptionBeyond(transmits);
  hasReflected = hasReflected || !transmits;
  // A shading normal can send a ray to the wrong side of its triangle. Folded back, it neither
  // leaks nor leaves a dark rim.
  if ((dot(faceNormal, rayDirection) < 0.0) != transmits) {
    rayDirection = reflect(rayDirection, faceNormal);
  }
}

void playRoulette() {
  float survival = min(bvhLargest(throughput), 1.0);
  isAlive = isAlive && randomPair(USE_ROULETTE).x < survival;
  if (isAlive) throughput /= survival;
}

void meetSurface(int bounce) {
  #ifdef HAS_TRANSMISSION
  throughput *= transmittance(absorption, bvhHitDistance);
  #endif
  vec3 point;
  float clearance;
  arrive(point, clearance);
  isAlive = isAlive && bounce < bounces;
  if (!isAlive) return;

  weighLobes(-rayDirection);
  vec3 lift = clearance * faceNormal;
  vec2 choices = randomPair(USE_CHOICES);
  aimAtLight(point, lift, choices.x);
  scatter(point, lift, choices.y);
  if (bounce >= FIRST_ROULETTE_BOUNCE) playRoulette();
  // No straight ray meets its own triangle again, however thin that is.
  bvhSkip = bvhHit;
}

void followPath(vec3 origin, vec3 direction) {
  pathColor = vec4(0.0, 0.0, 0.0, 1.0);
  throughput = vec3(1.0);
  absorption = shadowLight = guideAlbedo = guideNormal = vec3(0.0);
  isAlive = seeksGuides = true;
  hasReflected = false;
  rayOrigin = origin;
  rayDirection = direction;
  rayDensity = UNRIVALLED;

  int bounce = 0;
  do {
    startBounce(bounce);
    bool isHit = traceRays(bounce);
    if (isAlive && (hitIsGround || !isHit)) leaveModel(bounce);
    if (isAlive) meetSurface(bounce);
    bounce++;
  } while (isAlive || shadowLight != vec3(0.0));
}
