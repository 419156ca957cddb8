// One ray a pixel, read from a texture. Writes its distance, or -1 for a miss.

uniform sampler2D rays;
#ifdef IS_PEER
uniform BVH bvh;
#endif

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy) * ivec2(2, 1);
  vec3 origin = texelFetch(rays, texel, 0).xyz;
  vec3 direction = texelFetch(rays, texel + ivec2(1, 0), 0).xyz;
  #ifdef IS_PEER
  uvec4 face;
  vec3 normal, barycentric;
  float side, hitDistance;
  bool isHit =
    bvhIntersectFirstHit(bvh, origin, direction, face, normal, barycentric, side, hitDistance);
  #else
  bool isHit = bvhFirstHit(origin, direction, 0.0, BVH_FAR);
  float hitDistance = bvhHitDistance;
  #endif
  gl_FragColor = vec4(isHit ? hitDistance : -1.0);
}
