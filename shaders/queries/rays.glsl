// Casts one ray of a batch for each pixel. ANY_HIT is true or false.

// Two texels a ray: its origin, and its unit direction.
uniform usampler2D queries;

// (id, bits of the distance, nodes visited, triangles tested)
layout(location = 0) out uvec4 answer;
// Only closest points have more to tell, but every attachment must be written.
layout(location = 1) out uvec4 unused;

void main() {
  ivec2 record = ivec2(gl_FragCoord.xy) * ivec2(2, 1);
  vec3 origin = bvhFloats(queries, record, 0).xyz;
  vec3 direction = bvhFloats(queries, record, 1).xyz;
  uint id = bvhTrace(origin, direction, 0.0, BVH_FAR, ANY_HIT) ? bvhId(bvhHit) : BVH_NONE;
  answer = uvec4(id, floatBitsToUint(bvhHitDistance), bvhNodesVisited, bvhTrianglesTested);
  unused = uvec4(0u);
}
