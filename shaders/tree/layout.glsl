// Where a tree's nodes, triangles and instances lie in the textures of a TreeTextures, and how to
// read them. Upper-case BVH_ names that are not declared here are #defines from that class.
#ifndef BVH_LAYOUT
#define BVH_LAYOUT

precision highp float;
precision highp int;
precision highp usampler2D;

uniform usampler2D bvhNodes;
uniform usampler2D bvhTriangles;
// The largest coordinate, without its sign, in the outermost tree.
uniform float bvhRadius;
// Every point that a query takes or gives is relative to this one.
uniform vec3 bvhOrigin;

const float BVH_FAR = 3.0e38;
const uint BVH_NONE = 0xffffffffu;
const uint BVH_MAGNITUDE_BITS = 0x7fffffffu;
const uint BVH_INFINITY_BITS = 0x7f800000u;

// The result of the last query. A hit is a pair of records: (placement, triangle).
uvec2 bvhHit;
float bvhHitDistance;
vec3 bvhHitBarycentric;

// The work of all queries so far in this invocation. It costs nothing unless it is read.
uint bvhNodesVisited = 0u;
uint bvhTrianglesTested = 0u;

// The first texel of a record of up to eight texels. A row holds a power of two of whole records,
// so this takes no division, and the rest of the record lies to the right.
ivec2 bvhRecord(uint index, int texels) {
  int rowBits = BVH_SIDE_BITS - (texels > 4 ? 3 : texels > 2 ? 2 : texels - 1);
  return ivec2(int(index & ((1u << rowBits) - 1u)) * texels, int(index >> rowBits));
}

uvec4 bvhWords(usampler2D records, ivec2 record, int texel) {
  return texelFetch(records, ivec2(record.x + texel, record.y), 0);
}

vec4 bvhFloats(usampler2D records, ivec2 record, int texel) {
  return uintBitsToFloat(bvhWords(records, record, texel));
}

// A compiler with fast math assumes that no float is NaN or infinite, so it may drop `isnan` or
// invert a comparison. These two tests read the bits instead.
bool bvhIsFinite(vec3 v) {
  return all(lessThan(floatBitsToUint(v) & BVH_MAGNITUDE_BITS, uvec3(BVH_INFINITY_BITS)));
}

bool bvhIsNan(float value) {
  return (floatBitsToUint(value) & BVH_MAGNITUDE_BITS) > BVH_INFINITY_BITS;
}

float bvhMaxComponent(vec3 v) {
  return max(v.x, max(v.y, v.z));
}

// A triangle is stored by coordinate, in leaf order:
//   (ax, bx, cx, id)  (ay, by, cy, depth of its leaf)  (az, bz, cz, -)
ivec2 bvhTriangleRecord(uint triangle) {
  return bvhRecord(triangle, BVH_TRIANGLE_ROWS);
}

// The corners, as columns, in the mesh's own coordinates.
mat3 bvhMeshCorners(uint triangle) {
  ivec2 record = bvhTriangleRecord(triangle);
  return transpose(mat3(
    bvhFloats(bvhTriangles, record, 0).xyz,
    bvhFloats(bvhTriangles, record, 1).xyz,
    bvhFloats(bvhTriangles, record, 2).xyz
  ));
}

#ifdef BVH_SCENE

uniform usampler2D bvhTopNodes;
// Where a walk of the top level starts: at the root, or at the leaf of a lone instance.
uniform uint bvhTopLink;
// A placement is a visible instance. src/gpu/placements.ts describes its rows.
uniform usampler2D bvhPlacements;

uvec4 bvhPlaced(uint placement, int texel) {
  return bvhWords(bvhPlacements, bvhRecord(placement, BVH_PLACEMENT_ROWS), texel);
}

mat3 bvhPlacedMatrix(uint placement, int firstTexel, out vec3 fourthWords) {
  vec4 x = uintBitsToFloat(bvhPlaced(placement, firstTexel));
  vec4 y = uintBitsToFloat(bvhPlaced(placement, firstTexel + 1));
  vec4 z = uintBitsToFloat(bvhPlaced(placement, firstTexel + 2));
  fourthWords = vec3(x.w, y.w, z.w);
  return mat3(x.xyz, y.xyz, z.xyz);
}

uvec3 bvhPlacedIds(uint placement) {
  return bvhPlaced(placement, BVH_PLACED_IDS).xyz;
}

// A point of the mesh lies at toScene * point + translation.
void bvhTransform(uint placement, out mat3 toScene, out mat3 toMesh, out vec3 translation) {
  vec3 stretch;
  toScene = bvhPlacedMatrix(placement, BVH_PLACED_MATRIX, stretch);
  toMesh = bvhPlacedMatrix(placement, BVH_PLACED_INVERSE, translation);
}

#else

uvec3 bvhPlacedIds(uint placement) {
  return uvec3(0u);
}

void bvhTransform(uint placement, out mat3 toScene, out mat3 toMesh, out vec3 translation) {
  toScene = mat3(1.0);
  toMesh = mat3(1.0);
  translation = vec3(0.0);
}

#endif

// The id that the same query returns on the CPU.
uint bvhId(uvec2 hit) {
  return bvhPlacedIds(hit.x).y + bvhWords(bvhTriangles, bvhTriangleRecord(hit.y), 0).w;
}

uint bvhInstance(uvec2 hit) {
  return bvhPlacedIds(hit.x).x;
}

// Counted through both levels. A child of the root has depth 1.
uint bvhLeafDepth(uvec2 hit) {
  return bvhPlacedIds(hit.x).z + bvhWords(bvhTriangles, bvhTriangleRecord(hit.y), 1).w;
}

vec3 bvhPoint(uvec2 hit, vec3 barycentric) {
  mat3 toScene, toMesh;
  vec3 translation;
  bvhTransform(hit.x, toScene, toMesh, translation);
  return toScene * (bvhMeshCorners(hit.y) * barycentric) + translation;
}

// Like normalize, but safe for vectors whose squares leave the range of a float, and for zero.
vec3 bvhSafeNormalize(vec3 v) {
  float size = bvhMaxComponent(abs(v));
  return size > 0.0 ? normalize(v / size) : vec3(0.0, 0.0, 1.0);
}

// Transforms a normal from a mesh's coordinates to the scene's, and normalises it.
vec3 bvhNormalInScene(uint placement, vec3 meshNormal) {
  mat3 toScene, toMesh;
  vec3 translation;
  bvhTransform(placement, toScene, toMesh, translation);
  return bvhSafeNormalize(meshNormal * toMesh);
}

// The unit normal on the side that three.js calls the front, under a mirror too.
vec3 bvhNormal(uvec2 hit) {
  mat3 corners = bvhMeshCorners(hit.y);
  return bvhNormalInScene(hit.x, cross(corners[1] - corners[0], corners[2] - corners[0]));
}

#endif
