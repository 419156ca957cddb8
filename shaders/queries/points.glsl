// Finds the closest point to one point of a batch for each pixel.

// Two texels a query, of which the first is the point.
uniform usampler2D queries;

// (id, bits of the distance, nodes visited, triangles tested)
layout(location = 0) out uvec4 answer;
layout(location = 1) out uvec4 closest;

void main() {
  vec3 point = bvhFloats(queries, ivec2(gl_FragCoord.xy) * ivec2(2, 1), 0).xyz;
  uint id = BVH_NONE;
  closest = uvec4(0u);
  if (bvhClosestPoint(point, BVH_FAR)) {
    id = bvhId(bvhHit);
    closest.xyz = floatBitsToUint(bvhPoint(bvhHit, bvhHitBarycentric));
  }
  answer = uvec4(id, floatBitsToUint(bvhHitDistance), bvhNodesVisited, bvhTrianglesTested);
}
