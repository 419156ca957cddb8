// What a ray meets: the triangles that the cut and their own opacity leave, and the ground.

// The ground is a matte disc that fades toward its rim and cannot be seen from below.
// Its radius is 0 when there is none.
uniform vec4 groundDisc;
uniform vec3 groundNormal;

const int CAMERA_RAY = 0;
const int BOUNCE_RAY = 1;
const int SHADOW_RAY = 2;
// A shadow ray toward a punctual light.
const int PUNCTUAL_RAY = 3;

int rayKind;
// A hit on the ground sets only bvhHitDistance.
bool hitIsGround;
// The ground's opacity at the hit. A camera ray blends by it, and other rays stop with this
// probability.
float groundCoverage;

// Partial coverage stops a share of the rays. Each surface draws its own number for each ray.
bool isStopped(float coverage, uint surface) {
  return coverage > randomPair(USE_COVERAGE + uint(rayKind) + 4u * surface).x;
}

#ifdef BVH_FILTER

// No bounce can hit a punctual light, so glass would block it completely. Its shadow rays pass
// through without refraction instead.
float shadowTransmittanceAt(int material, uvec2 hit, vec3 barycentric) {
  #if defined(HAS_TRANSMISSION) && defined(HAS_PUNCTUAL_LIGHTS)
  if (rayKind == PUNCTUAL_RAY) {
    return transmissionAt(material, hit, barycentric) *
      luminance(tableAt(material + MATERIAL_COLOR).rgb);
  }
  #endif
  return 0.0;
}

// As in the raster view, the camera looks through the hidden side of a one-sided material. Light
// does not, or it would leak through every wall.
bool bvhAccepts(uvec2 hit, vec3 barycentric, bool isFront) {
  #ifdef HAS_PARTIAL_COVERAGE
  int material = materialOf(hit);
  if (rayKind == CAMERA_RAY && !drawsSide(flagsOf(material), isFront)) return false;
  float coverage = coverageAt(material, hit, barycentric);
  coverage *= 1.0 - shadowTransmittanceAt(material, hit, barycentric);
  return isStopped(coverage, hash(hit.x) + hit.y + 1u);
  #else
  return rayKind != CAMERA_RAY || drawsSide(flagsOf(materialOf(hit)), isFront);
  #endif
}

#endif

float groundDistance(vec3 origin, vec3 direction) {
  const float FADE_START = 0.2;
  float height = dot(origin - groundDisc.xyz, groundNormal);
  float descent = -dot(direction, groundNormal);
  groundCoverage = 0.0;
  // An orthographic camera looks from infinitely far back, even if its near plane cuts the ground.
  bool isAbove = height > 0.0 || (isOrthographic && rayKind == CAMERA_RAY);
  bool reachesPlane = descent * LARGEST_FACTOR > abs(height);
  if (groundDisc.w == 0.0 || !isAbove || !reachesPlane) return BVH_FAR;
  float t = height / descent;
  float outward = distance(origin + t * direction, groundDisc.xyz) / groundDisc.w;
  groundCoverage = 1.0 - smoothstep(FADE_START, 1.0, outward);
  bool isMet = rayKind == CAMERA_RAY ? groundCoverage > 0.0 : isStopped(groundCoverage, 0u);
  return isMet ? t : BVH_FAR;
}

bool trace(int kind, vec3 origin, vec3 direction, float far) {
  rayKind = kind;
  float toGround = groundDistance(origin, direction);
  vec2 span = unclippedRange(origin, direction, min(far, toGround));
  bool hitsTriangle = bvhTrace(origin, direction, span.x, span.y, kind >= SHADOW_RAY);
  hitIsGround = !hitsTriangle && toGround < far;
  if (hitIsGround) bvhHitDistance = toGround;
  return hitsTriangle || hitIsGround;
}
