// First hit and any hit. No ray passes between triangles of one mesh that share their corners.

// Whether the last ray met the side that three.js calls the front.
bool bvhHitIsFront;
// Rays pass through this triangle. Set it to the hit that a ray starts from.
uvec2 bvhSkip = uvec2(BVH_NONE);

#ifdef BVH_FILTER
// Yours to define: rays pass through the hits for which it returns false.
bool bvhAccepts(uvec2 hit, vec3 barycentric, bool isFront);
#endif

// With u = 2^-24 and a division good to 2.5 units in the last place, a slab distance errs by 8u
// and a sheared corner by another 8u, both relative to the largest coordinate in play.
const float BVH_BOX_PADDING = 16.0 / 16777216.0;
// A ray parallel to an axis is tilted by this much: too little to leave the padding, and enough
// that no slab distance is 0 × ∞.
const float BVH_MIN_SLOPE = 1.0e-18;

// What the box test needs of a ray, as columns: its inverse direction, and the origins from which
// to measure near and far planes. Moving the origin is the same as padding every box.
mat3 bvhSlabs(vec3 origin, vec3 direction, float radius) {
  vec3 signs = mix(vec3(1.0), vec3(-1.0), lessThan(direction, vec3(0.0)));
  vec3 slopes = max(abs(direction), BVH_MIN_SLOPE * bvhMaxComponent(abs(direction)));
  vec3 padding = signs * (BVH_BOX_PADDING * (bvhMaxComponent(abs(origin)) + radius));
  return mat3(signs / slopes, origin + padding, origin - padding);
}

// Tests a ray against the four children of a node, and returns the link to follow next.
uint bvhIntersectNode(usampler2D nodes, uint node, mat3 slabs, float near, int base) {
  bvhNodesVisited++;
  ivec2 record = bvhRecord(node, BVH_NODE_ROWS);
  vec3 inverted = slabs[0];
  ivec3 backward = ivec3(lessThan(inverted, vec3(0.0)));
  ivec3 nearRows = BVH_LOW_ROWS + backward;
  ivec3 farRows = BVH_HIGH_ROWS - backward;

  vec4 nearX = (bvhFloats(nodes, record, nearRows.x) - slabs[1].x) * inverted.x;
  vec4 nearY = (bvhFloats(nodes, record, nearRows.y) - slabs[1].y) * inverted.y;
  vec4 nearZ = (bvhFloats(nodes, record, nearRows.z) - slabs[1].z) * inverted.z;
  vec4 entries = max(max(nearX, nearY), max(nearZ, near));
  vec4 farX = (bvhFloats(nodes, record, farRows.x) - slabs[2].x) * inverted.x;
  vec4 farY = (bvhFloats(nodes, record, farRows.y) - slabs[2].y) * inverted.y;
  vec4 farZ = (bvhFloats(nodes, record, farRows.z) - slabs[2].z) * inverted.z;
  vec4 exits = min(min(farX, farY), min(farZ, bvhLimit));

  uvec4 links = bvhWords(nodes, record, BVH_LINK_ROW);
  return bvhDescend(entries, lessThanEqual(entries, exits), links, base);
}

// The sheared test of Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013).
// `axes` puts the ray's longest axis last. `origin` is in that order, and `shear` is the
// direction's (x / z, y / z, 1 / z).
void bvhIntersectTriangle(uvec2 hit, ivec3 axes, vec3 origin, vec3 shear, float near, bool anyHit) {
  bvhTrianglesTested++;
  ivec2 record = bvhTriangleRecord(hit.y);
  vec3 z = bvhFloats(bvhTriangles, record, axes.z).xyz - origin.z;
  vec3 x = (bvhFloats(bvhTriangles, record, axes.x).xyz - origin.x) - shear.x * z;
  vec3 y = (bvhFloats(bvhTriangles, record, axes.y).xyz - origin.y) - shear.y * z;

  // Each edge function is left - right. Comparing the products leaves a compiler nothing to fuse,
  // so two triangles agree about the edge between them, and a tie counts for both.
  vec3 left = x.yzx * y.zxy;
  vec3 right = y.yzx * x.zxy;
  bool isInside = any(bvec2(all(greaterThanEqual(left, right)), all(lessThanEqual(left, right))));
  vec3 weights = abs(left - right);
  float total = weights.x + weights.y + weights.z;
  vec3 barycentric = weights / total;
  float t = dot(barycentric, z) * shear.z;

  // `any` and `all` make one branch of what `||` and `&&` would make six.
  bool isInRange = all(bvec3(total > 0.0, t >= near, t < bvhLimit));
  if (all(bvec3(isInside, isInRange, hit != bvhSkip))) {
    bool isFront = any(greaterThan(left, right)) == (shear.z < 0.0);
    #ifdef BVH_FILTER
    if (!bvhAccepts(hit, barycentric, isFront)) return;
    #endif
    bvhHit = hit;
    bvhHitDistance = t;
    bvhHitBarycentric = barycentric;
    bvhHitIsFront = isFront;
    // Nothing is within a negative limit, so the walk ends by itself.
    bvhLimit = anyHit ? -1.0 : t;
  }
}

// `mesh` is (placement, first node, first triangle). The ray is in the mesh's coordinates.
void bvhIntersectMesh(
  uvec3 mesh, float radius, vec3 origin, vec3 direction, float near, bool anyHit
) {
  mat3 slabs = bvhSlabs(origin, direction, radius);
  vec3 size = abs(direction);
  bool alongX = size.x >= max(size.y, size.z);
  bool alongY = size.y >= size.z;
  ivec3 axes = alongX ? ivec3(1, 2, 0) : alongY ? ivec3(2, 0, 1) : ivec3(0, 1, 2);
  vec3 permutedOrigin = alongX ? origin.yzx : alongY ? origin.zxy : origin;
  vec3 permuted = alongX ? direction.yzx : alongY ? direction.zxy : direction;
  vec3 shear = vec3(permuted.xy, 1.0) / permuted.z;

  int base = bvhStackSize;
  uint link = BVH_ROOT;
  do {
    if (bvhIsNode(link)) do {
      link = bvhIntersectNode(bvhNodes, mesh.y + bvhLinkIndex(link), slabs, near, base);
    } while (bvhIsNode(link));
    uint triangle = mesh.z + bvhLinkIndex(link), end = triangle + bvhLeafSize(link);
    if (triangle < end) do {
      bvhIntersectTriangle(uvec2(mesh.x, triangle), axes, permutedOrigin, shear, near, anyHit);
    } while (++triangle < end);
    link = bvhPop(base);
  } while (link != BVH_DONE);
}

#ifdef BVH_SCENE

// The direction is not normalised again, so that distances mean the same in every instance.
void bvhIntersectPlacement(uint placement, vec3 origin, vec3 direction, float near, bool anyHit) {
  uvec4 mesh = bvhPlaced(placement, BVH_PLACED_MESH);
  if (mesh.x == BVH_NONE || bvhLimit < 0.0) return;
  vec3 translation;
  mat3 toMesh = bvhPlacedMatrix(placement, BVH_PLACED_INVERSE, translation);
  bvhIntersectMesh(
    uvec3(placement, mesh.xy), uintBitsToFloat(mesh.z),
    toMesh * (origin - translation), toMesh * direction, near, anyHit
  );
}

void bvhIntersectScene(vec3 origin, vec3 direction, float near, bool anyHit) {
  mat3 slabs = bvhSlabs(origin, direction, bvhRadius);
  uint link = bvhTopLink;
  do {
    if (bvhIsNode(link)) do {
      link = bvhIntersectNode(bvhTopNodes, bvhLinkIndex(link), slabs, near, 0);
    } while (bvhIsNode(link));
    uint placement = bvhLinkIndex(link), end = placement + bvhLeafSize(link);
    if (placement < end) do {
      bvhIntersectPlacement(placement, origin, direction, near, anyHit);
    } while (++placement < end);
    link = bvhPop(0);
  } while (link != BVH_DONE);
}

#endif

// Whether a ray meets a triangle from `near`, which is not negative, up to `far`. With `anyHit` the
// hit is the first one found and not the nearest. Distances are in lengths of `direction`.
// Drivers inline every call: a shader that needs both kinds of ray can call this once, in a loop.
bool bvhTrace(vec3 origin, vec3 direction, float near, float far, bool anyHit) {
  bvhHit = uvec2(BVH_NONE);
  bvhLimit = min(far, BVH_FAR);
  bvhStackSize = 0;
  // A ray with a NaN in it might enter every box, and hit any triangle.
  bvec4 faults = bvec4(!bvhIsFinite(origin), !bvhIsFinite(direction), bvhIsNan(near), bvhIsNan(far));
  if (!any(faults) && direction != vec3(0.0)) {
    #ifdef BVH_SCENE
    bvhIntersectScene(origin, direction, near, anyHit);
    #else
    bvhIntersectMesh(uvec3(0u), bvhRadius, origin, direction, near, anyHit);
    #endif
  }
  return bvhHit.y != BVH_NONE;
}

bool bvhFirstHit(vec3 origin, vec3 direction, float near, float far) {
  return bvhTrace(origin, direction, near, far, false);
}

bool bvhAnyHit(vec3 origin, vec3 direction, float near, float far) {
  return bvhTrace(origin, direction, near, far, true);
}
