// How to read the triangles and instances that src/gpu packs. src/webgpu/tree-wgsl.ts declares the
// constants and functions that these files do not, and numbers the names that start with `bvh` or
// `BVH_`, so that one shader can hold several trees.

const BVH_FAR = 3.0e38f;
const BVH_NONE = 0xffffffffu;
const BVH_MAGNITUDE_BITS = 0x7fffffffu;
const BVH_INFINITY_BITS = 0x7f800000u;

// The result of the running query. Its key is a pair of records: (placement, triangle).
var<private> bvhHit: BvhHit;

// WGSL lets a compiler assume that no float is NaN or infinite, so these two tests read the bits.
fn bvhIsFinite(v: vec3f) -> bool {
  return all((bitcast<vec3u>(v) & vec3u(BVH_MAGNITUDE_BITS)) < vec3u(BVH_INFINITY_BITS));
}

fn bvhIsNan(value: f32) -> bool {
  return (bitcast<u32>(value) & BVH_MAGNITUDE_BITS) > BVH_INFINITY_BITS;
}

fn bvhMaxComponent(v: vec3f) -> f32 {
  return max(v.x, max(v.y, v.z));
}

// Like normalize, but safe for vectors whose squares leave the range of a float, and for zero.
fn bvhSafeNormalize(v: vec3f) -> vec3f {
  let size = bvhMaxComponent(abs(v));
  return select(vec3f(0.0, 0.0, 1.0), normalize(v / size), size > 0.0);
}

// `isTop` is a constant at every call, so a compiler keeps only one of the branches.
fn bvhNodeWords(isTop: bool, at: u32) -> vec4u {
  var words: vec4u;
  if isTop {
    words = bvhTopNodes(at);
  } else {
    words = bvhNodes(at);
  }
  return words;
}

fn bvhNodeFloats(isTop: bool, at: u32) -> vec4f {
  return bitcast<vec4f>(bvhNodeWords(isTop, at));
}

// One coordinate of each of a triangle's corners.
fn bvhCoordinates(triangle: u32, axis: u32) -> vec3f {
  return bitcast<vec3f>(bvhTriangles(triangle * BVH_TRIANGLE_ROWS + axis).xyz);
}

// The corners, as columns, in the mesh's own coordinates.
fn bvhMeshCorners(triangle: u32) -> mat3x3f {
  return transpose(mat3x3f(
    bvhCoordinates(triangle, 0u),
    bvhCoordinates(triangle, 1u),
    bvhCoordinates(triangle, 2u),
  ));
}

fn bvhPlaced(placement: u32, row: u32) -> vec4u {
  return bvhPlacements(placement * BVH_PLACEMENT_ROWS + row);
}

// The first three columns are a matrix. The last holds the fourth words of the three rows.
fn bvhPlacedMatrix(placement: u32, firstRow: u32) -> mat4x3f {
  let x = bitcast<vec4f>(bvhPlaced(placement, firstRow));
  let y = bitcast<vec4f>(bvhPlaced(placement, firstRow + 1u));
  let z = bitcast<vec4f>(bvhPlaced(placement, firstRow + 2u));
  return mat4x3f(x.xyz, y.xyz, z.xyz, vec3f(x.w, y.w, z.w));
}

fn bvhLinearPart(matrix: mat4x3f) -> mat3x3f {
  return mat3x3f(matrix[0], matrix[1], matrix[2]);
}

// The id that the same query returns on the CPU, or -1 for a miss.
fn bvhId(key: vec2u) -> i32 {
  if key.y == BVH_NONE {
    return -1;
  }
  return i32(bvhPlaced(key.x, BVH_PLACED_IDS).y + bvhTriangles(key.y * BVH_TRIANGLE_ROWS).w);
}

fn bvhInstance(key: vec2u) -> i32 {
  if key.y == BVH_NONE {
    return -1;
  }
  return i32(bvhPlaced(key.x, BVH_PLACED_IDS).x);
}

// Counted through both levels. A child of the root has depth 1.
fn bvhLeafDepth(key: vec2u) -> u32 {
  return bvhPlaced(key.x, BVH_PLACED_IDS).z + bvhTriangles(key.y * BVH_TRIANGLE_ROWS + 1u).w;
}

fn bvhPoint(key: vec2u, barycentric: vec3f) -> vec3f {
  var point = bvhMeshCorners(key.y) * barycentric;
  if BVH_SCENE {
    let toScene = bvhLinearPart(bvhPlacedMatrix(key.x, BVH_PLACED_MATRIX));
    point = toScene * point + bvhPlacedMatrix(key.x, BVH_PLACED_INVERSE)[3];
  }
  return point + bvhPackedOrigin();
}

// The unit normal on the side that three.js calls the front, under a mirror too.
fn bvhNormal(key: vec2u) -> vec3f {
  let corners = bvhMeshCorners(key.y);
  var normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  if BVH_SCENE {
    normal = normal * bvhLinearPart(bvhPlacedMatrix(key.x, BVH_PLACED_INVERSE));
  }
  return bvhSafeNormalize(normal);
}
