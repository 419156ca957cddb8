// The closest point of the triangles. The walk's distances and its limit are squared.

// The parameter, from 0 to 1, of the point of the edge from a to b that is closest to the origin.
float bvhAlongEdge(vec3 a, vec3 b) {
  vec3 edge = b - a;
  float squaredLength = dot(edge, edge);
  return squaredLength > 0.0 ? clamp(-dot(a, edge) / squaredLength, 0.0, 1.0) : 0.0;
}

void bvhTryPoint(uvec2 hit, mat3 corners, vec3 barycentric) {
  vec3 gap = corners * barycentric;
  float squaredDistance = dot(gap, gap);
  if (squaredDistance < bvhLimit) {
    bvhLimit = squaredDistance;
    bvhHit = hit;
    bvhHitBarycentric = barycentric;
  }
}

// The corners are relative to the query. The answer is on an edge or is the foot of the normal,
// and each candidate is a true point of the triangle. So trying all four is right for obtuse and
// zero-area triangles, where a choice of region by signs is not.
void bvhClosestOnTriangle(uvec2 hit, mat3 corners) {
  bvhTrianglesTested++;
  vec3 a = corners[0], b = corners[1], c = corners[2];
  vec3 along = vec3(bvhAlongEdge(a, b), bvhAlongEdge(b, c), bvhAlongEdge(c, a));
  bvhTryPoint(hit, corners, vec3(1.0 - along.x, along.x, 0.0));
  bvhTryPoint(hit, corners, vec3(0.0, 1.0 - along.y, along.y));
  bvhTryPoint(hit, corners, vec3(along.z, 0.0, 1.0 - along.z));

  vec3 normal = bvhSafeNormalize(cross(b - a, c - a));
  vec3 weights = normal * mat3(cross(b, c - b), cross(c, a - c), cross(a, b - a));
  if (all(greaterThan(weights, vec3(0.0)))) {
    bvhTryPoint(hit, corners, weights / (weights.x + weights.y + weights.z));
  }
}

vec4 bvhGaps(usampler2D nodes, ivec2 record, int lowRow, float coordinate) {
  vec4 below = bvhFloats(nodes, record, lowRow) - coordinate;
  vec4 above = coordinate - bvhFloats(nodes, record, lowRow + 1);
  return max(max(below, above), 0.0);
}

// Measures the four children of a node, and returns the link to follow next. A gap along an axis
// is at least `stretch` times as long in the scene.
uint bvhClosestInNode(usampler2D nodes, uint node, vec3 point, vec3 stretch, int base) {
  bvhNodesVisited++;
  ivec2 record = bvhRecord(node, BVH_NODE_ROWS);
  vec4 x = bvhGaps(nodes, record, BVH_LOW_ROWS.x, point.x) * stretch.x;
  vec4 y = bvhGaps(nodes, record, BVH_LOW_ROWS.y, point.y) * stretch.y;
  vec4 z = bvhGaps(nodes, record, BVH_LOW_ROWS.z, point.z) * stretch.z;
  vec4 distances = x * x + y * y + z * z;
  uvec4 links = bvhWords(nodes, record, BVH_LINK_ROW);
  return bvhDescend(distances, lessThan(distances, vec4(bvhLimit)), links, base);
}

// `mesh` is (placement, first node, first triangle), and the point is in its coordinates.
// Triangles are measured in the scene's, where an uneven scale may make another one the closest.
void bvhClosestInMesh(uvec3 mesh, vec3 point, mat3 toScene, vec3 stretch) {
  int base = bvhStackSize;
  uint link = BVH_ROOT;
  do {
    if (bvhIsNode(link)) do {
      link = bvhClosestInNode(bvhNodes, mesh.y + bvhLinkIndex(link), point, stretch, base);
    } while (bvhIsNode(link));
    uint triangle = mesh.z + bvhLinkIndex(link), end = triangle + bvhLeafSize(link);
    if (triangle < end) do {
      mat3 corners = bvhMeshCorners(triangle) - mat3(point, point, point);
      #ifdef BVH_SCENE
      corners = toScene * corners;
      #endif
      bvhClosestOnTriangle(uvec2(mesh.x, triangle), corners);
    } while (++triangle < end);
    link = bvhPop(base);
  } while (link != BVH_DONE);
}

#ifdef BVH_SCENE

void bvhClosestInPlacement(uint placement, vec3 point) {
  uvec4 mesh = bvhPlaced(placement, BVH_PLACED_MESH);
  if (mesh.x == BVH_NONE) return;
  vec3 translation, stretch;
  mat3 toMesh = bvhPlacedMatrix(placement, BVH_PLACED_INVERSE, translation);
  mat3 toScene = bvhPlacedMatrix(placement, BVH_PLACED_MATRIX, stretch);
  bvhClosestInMesh(uvec3(placement, mesh.xy), toMesh * (point - translation), toScene, stretch);
}

void bvhClosestInScene(vec3 point) {
  uint link = bvhTopLink;
  do {
    if (bvhIsNode(link)) do {
      link = bvhClosestInNode(bvhTopNodes, bvhLinkIndex(link), point, vec3(1.0), 0);
    } while (bvhIsNode(link));
    uint placement = bvhLinkIndex(link), end = placement + bvhLeafSize(link);
    if (placement < end) do {
      bvhClosestInPlacement(placement, point);
    } while (++placement < end);
    link = bvhPop(0);
  } while (link != BVH_DONE);
}

#endif

// Whether a triangle is closer than `maxDistance`. If so, the closest point is
// bvhPoint(bvhHit, bvhHitBarycentric).
bool bvhClosestPoint(vec3 point, float maxDistance) {
  const float LARGEST_ROOT = 1.0e19;
  float reach = clamp(maxDistance, 0.0, LARGEST_ROOT);
  bvhHit = uvec2(BVH_NONE);
  bvhLimit = reach * reach;
  bvhStackSize = 0;
  // A NaN would seem to lie in every box.
  if (bvhIsFinite(point) && !bvhIsNan(maxDistance)) {
    #ifdef BVH_SCENE
    bvhClosestInScene(point);
    #else
    bvhClosestInMesh(uvec3(0u), point, mat3(1.0), vec3(1.0));
    #endif
  }
  bvhHitDistance = sqrt(bvhLimit);
  return bvhHit.y != BVH_NONE;
}
