// Traces one ray a pixel and records the work that it took.

// (leaf depth or 0 for a miss, nodes visited, triangles tested, distance along the camera's axis)
layout(location = 0) out vec4 work;
// The cosine between the surface normal and the ray.
layout(location = 1) out vec4 facing;

void main() {
  vec3 origin, direction;
  cameraRay(gl_FragCoord.xy, origin, direction);
  vec2 span = unclippedRange(origin, direction, BVH_FAR);
  bool isHit = bvhFirstHit(origin, direction, span.x, span.y);

  work = vec4(0.0, bvhNodesVisited, bvhTrianglesTested, 0.0);
  facing = vec4(0.0);
  if (isHit) {
    work.xw = vec2(bvhLeafDepth(bvhHit), bvhHitDistance);
    facing.x = abs(dot(bvhNormal(bvhHit), normalize(direction)));
  }
}
