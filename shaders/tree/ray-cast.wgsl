// First hit and any hit. No ray passes between triangles of one mesh that share their corners.
// The arithmetic is that of ray-cast.glsl, which derives the two constants.

const BVH_BOX_PADDING = 16.0f / 16777216.0f;
const BVH_MIN_SLOPE = 1.0e-18f;

// What stays the same as a ray passes from the scene into its instances.
var<private> bvhNear: f32;
var<private> bvhStopsAtAnyHit: bool;
var<private> bvhSkip: vec2u;

// What the box test needs of a ray, as columns: its inverse direction, and the origins from which
// to measure near and far planes. Moving the origin is the same as padding every box.
fn bvhSlabs(origin: vec3f, direction: vec3f, radius: f32) -> mat3x3f {
  let signs = select(vec3f(1.0), vec3f(-1.0), direction < vec3f(0.0));
  let slopes = max(abs(direction), vec3f(BVH_MIN_SLOPE * bvhMaxComponent(abs(direction))));
  let padding = signs * (BVH_BOX_PADDING * (bvhMaxComponent(abs(origin)) + radius));
  return mat3x3f(signs / slopes, origin + padding, origin - padding);
}

// Tests a ray against the four children of a node, and returns the link to follow next.
fn bvhIntersectNode(isTop: bool, node: u32, slabs: mat3x3f, base: u32) -> u32 {
  let record = node * BVH_NODE_ROWS;
  let inverted = slabs[0];
  let backward = vec3u(inverted < vec3f(0.0));
  let nearRows = record + BVH_LOW_ROWS + backward;
  let farRows = record + BVH_HIGH_ROWS - backward;

  let nearX = (bvhNodeFloats(isTop, nearRows.x) - slabs[1].x) * inverted.x;
  let nearY = (bvhNodeFloats(isTop, nearRows.y) - slabs[1].y) * inverted.y;
  let nearZ = (bvhNodeFloats(isTop, nearRows.z) - slabs[1].z) * inverted.z;
  let entries = max(max(nearX, nearY), max(nearZ, vec4f(bvhNear)));
  let farX = (bvhNodeFloats(isTop, farRows.x) - slabs[2].x) * inverted.x;
  let farY = (bvhNodeFloats(isTop, farRows.y) - slabs[2].y) * inverted.y;
  let farZ = (bvhNodeFloats(isTop, farRows.z) - slabs[2].z) * inverted.z;
  let exits = min(min(farX, farY), min(farZ, vec4f(bvhLimit)));

  return bvhDescend(entries, entries <= exits, bvhNodeWords(isTop, record + BVH_LINK_ROW), base);
}

// The sheared test of Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013).
// `axes` puts the ray's longest axis last. `origin` is in that order, and `shear` is the
// direction's (x / z, y / z, 1 / z).
fn bvhIntersectTriangle(key: vec2u, axes: vec3u, origin: vec3f, shear: vec3f) {
  bvhHit.trianglesTested++;
  let z = bvhCoordinates(key.y, axes.z) - origin.z;
  let x = (bvhCoordinates(key.y, axes.x) - origin.x) - shear.x * z;
  let y = (bvhCoordinates(key.y, axes.y) - origin.y) - shear.y * z;

  // Each edge function is left - right. Comparing the products leaves a compiler nothing to fuse,
  // so two triangles agree about the edge between them, and a tie counts for both.
  let left = x.yzx * y.zxy;
  let right = y.yzx * x.zxy;
  let isInside = all(left >= right) | all(left <= right);
  let weights = abs(left - right);
  let total = weights.x + weights.y + weights.z;
  let barycentric = weights / total;
  let t = dot(barycentric, z) * shear.z;

  // `&` makes one branch of what `&&` would make five.
  if isInside & (total > 0.0) & (t >= bvhNear) & (t < bvhLimit) & any(key != bvhSkip) {
    let isFront = any(left > right) == (shear.z < 0.0);
    if bvhAccepts(key, t, barycentric, isFront) {
      bvhHit.key = key;
      bvhHit.distance = t;
      bvhHit.barycentric = barycentric;
      bvhHit.isFront = isFront;
      // Nothing is within a negative limit, so the walk ends by itself.
      bvhLimit = select(t, -1.0, bvhStopsAtAnyHit);
    }
  }
}

// `mesh` is (placement, first node, first triangle). The ray is in the mesh's coordinates.
fn bvhIntersectMesh(mesh: vec3u, radius: f32, origin: vec3f, direction: vec3f) {
  let slabs = bvhSlabs(origin, direction, radius);
  let size = abs(direction);
  let alongX = size.x >= max(size.y, size.z);
  let alongY = size.y >= size.z;
  let axes = select(select(vec3u(0, 1, 2), vec3u(2, 0, 1), alongY), vec3u(1, 2, 0), alongX);
  let permutedOrigin = select(select(origin, origin.zxy, alongY), origin.yzx, alongX);
  let permuted = select(select(direction, direction.zxy, alongY), direction.yzx, alongX);
  let shear = vec3f(permuted.xy, 1.0) / permuted.z;

  let base = bvhStackSize;
  var link = BVH_ROOT;
  loop {
    if bvhIsNode(link) {
      loop {
        link = bvhIntersectNode(false, mesh.y + bvhLinkIndex(link), slabs, base);
        continuing {
          break if !bvhIsNode(link);
        }
      }
    }
    var triangle = mesh.z + bvhLinkIndex(link);
    let end = triangle + bvhLeafSize(link);
    if triangle < end {
      loop {
        bvhIntersectTriangle(vec2u(mesh.x, triangle), axes, permutedOrigin, shear);
        triangle++;
        continuing {
          break if triangle >= end;
        }
      }
    }
    link = bvhPop(base);
    continuing {
      break if link == BVH_DONE;
    }
  }
}

// The direction is not normalised again, so that distances mean the same in every instance.
fn bvhIntersectPlacement(placement: u32, origin: vec3f, direction: vec3f) {
  let mesh = bvhPlaced(placement, BVH_PLACED_MESH);
  if (mesh.x != BVH_NONE) & (bvhLimit >= 0.0) {
    let placed = bvhPlacedMatrix(placement, BVH_PLACED_INVERSE);
    let toMesh = bvhLinearPart(placed);
    bvhIntersectMesh(
      vec3u(placement, mesh.xy), bitcast<f32>(mesh.z),
      toMesh * (origin - placed[3]), toMesh * direction,
    );
  }
}

fn bvhIntersectScene(origin: vec3f, direction: vec3f) {
  let slabs = bvhSlabs(origin, direction, bvhRadius());
  var link = bvhTopLink();
  loop {
    if bvhIsNode(link) {
      loop {
        link = bvhIntersectNode(true, bvhLinkIndex(link), slabs, 0u);
        continuing {
          break if !bvhIsNode(link);
        }
      }
    }
    var placement = bvhLinkIndex(link);
    let end = placement + bvhLeafSize(link);
    if placement < end {
      loop {
        bvhIntersectPlacement(placement, origin, direction);
        placement++;
        continuing {
          break if placement >= end;
        }
      }
    }
    link = bvhPop(0u);
    continuing {
      break if link == BVH_DONE;
    }
  }
}

// Finds a hit from `near` up to `far`, other than the one whose key is `skip`. With `anyHit` it is
// the first one found and not the nearest. Distances are in lengths of `direction`.
fn bvhTrace(
  start: vec3f, direction: vec3f, near: f32, far: f32, anyHit: bool, skip: vec2u,
) -> BvhHit {
  let origin = start - bvhPackedOrigin();
  bvhStartWalk(min(far, BVH_FAR));
  bvhHit.distance = BVH_FAR;
  bvhNear = max(near, 0.0);
  bvhStopsAtAnyHit = anyHit;
  bvhSkip = skip;
  // A ray with a NaN in it might enter every box, and hit any triangle.
  let isRay = bvhIsFinite(start) & bvhIsFinite(direction) & any(direction != vec3f(0.0));
  if isRay & !bvhIsNan(near) & !bvhIsNan(far) {
    if BVH_SCENE {
      bvhIntersectScene(origin, direction);
    } else {
      bvhIntersectMesh(vec3u(0u), bvhRadius(), origin, direction);
    }
  }
  return bvhHit;
}
