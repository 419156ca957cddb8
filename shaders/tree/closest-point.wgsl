// The closest point of the triangles. The walk's distances and its limit are squared.

// The parameter, from 0 to 1, of the point of the edge from a to b that is closest to the origin.
fn bvhAlongEdge(a: vec3f, b: vec3f) -> f32 {
  let edge = b - a;
  let squaredLength = dot(edge, edge);
  return select(0.0, saturate(-dot(a, edge) / squaredLength), squaredLength > 0.0);
}

fn bvhTryPoint(key: vec2u, corners: mat3x3f, barycentric: vec3f) {
  let gap = corners * barycentric;
  let squaredDistance = dot(gap, gap);
  if squaredDistance < bvhLimit {
    bvhLimit = squaredDistance;
    bvhHit.key = key;
    bvhHit.barycentric = barycentric;
  }
}

// The corners are relative to the query. The answer is on an edge or is the foot of the normal,
// and each candidate is a true point of the triangle. So trying all four is right for obtuse and
// zero-area triangles, where a choice of region by signs is not.
fn bvhClosestOnTriangle(key: vec2u, corners: mat3x3f) {
  bvhHit.trianglesTested++;
  let a = corners[0];
  let b = corners[1];
  let c = corners[2];
  let along = vec3f(bvhAlongEdge(a, b), bvhAlongEdge(b, c), bvhAlongEdge(c, a));
  bvhTryPoint(key, corners, vec3f(1.0 - along.x, along.x, 0.0));
  bvhTryPoint(key, corners, vec3f(0.0, 1.0 - along.y, along.y));
  bvhTryPoint(key, corners, vec3f(along.z, 0.0, 1.0 - along.z));

  let normal = bvhSafeNormalize(cross(b - a, c - a));
  let weights = normal * mat3x3f(cross(b, c - b), cross(c, a - c), cross(a, b - a));
  if all(weights > vec3f(0.0)) {
    bvhTryPoint(key, corners, weights / (weights.x + weights.y + weights.z));
  }
}

fn bvhGaps(isTop: bool, lowRow: u32, coordinate: f32) -> vec4f {
  let below = bvhNodeFloats(isTop, lowRow) - coordinate;
  let above = coordinate - bvhNodeFloats(isTop, lowRow + 1u);
  return max(max(below, above), vec4f(0.0));
}

// Measures the four children of a node, and returns the link to follow next. A gap along an axis
// is at least `stretch` times as long in the scene.
fn bvhClosestInNode(isTop: bool, node: u32, point: vec3f, stretch: vec3f, base: u32) -> u32 {
  let record = node * BVH_NODE_ROWS;
  let x = bvhGaps(isTop, record + BVH_LOW_ROWS.x, point.x) * stretch.x;
  let y = bvhGaps(isTop, record + BVH_LOW_ROWS.y, point.y) * stretch.y;
  let z = bvhGaps(isTop, record + BVH_LOW_ROWS.z, point.z) * stretch.z;
  let distances = x * x + y * y + z * z;
  let links = bvhNodeWords(isTop, record + BVH_LINK_ROW);
  return bvhDescend(distances, distances < vec4f(bvhLimit), links, base);
}

// `mesh` is (placement, first node, first triangle), and the point is in its coordinates.
// Triangles are measured in the scene's, where an uneven scale may make another one the closest.
fn bvhClosestInMesh(mesh: vec3u, point: vec3f, toScene: mat3x3f, stretch: vec3f) {
  let base = bvhStackSize;
  var link = BVH_ROOT;
  loop {
    if bvhIsNode(link) {
      loop {
        link = bvhClosestInNode(false, mesh.y + bvhLinkIndex(link), point, stretch, base);
        continuing {
          break if !bvhIsNode(link);
        }
      }
    }
    var triangle = mesh.z + bvhLinkIndex(link);
    let end = triangle + bvhLeafSize(link);
    if triangle < end {
      loop {
        var corners = bvhMeshCorners(triangle) - mat3x3f(point, point, point);
        if BVH_SCENE {
          corners = toScene * corners;
        }
        bvhClosestOnTriangle(vec2u(mesh.x, triangle), corners);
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

fn bvhClosestInPlacement(placement: u32, point: vec3f) {
  let mesh = bvhPlaced(placement, BVH_PLACED_MESH);
  if mesh.x != BVH_NONE {
    let inverse = bvhPlacedMatrix(placement, BVH_PLACED_INVERSE);
    let matrix = bvhPlacedMatrix(placement, BVH_PLACED_MATRIX);
    let inMesh = bvhLinearPart(inverse) * (point - inverse[3]);
    bvhClosestInMesh(vec3u(placement, mesh.xy), inMesh, bvhLinearPart(matrix), matrix[3]);
  }
}

fn bvhClosestInScene(point: vec3f) {
  var link = bvhTopLink();
  loop {
    if bvhIsNode(link) {
      loop {
        link = bvhClosestInNode(true, bvhLinkIndex(link), point, vec3f(1.0), 0u);
        continuing {
          break if !bvhIsNode(link);
        }
      }
    }
    var placement = bvhLinkIndex(link);
    let end = placement + bvhLeafSize(link);
    if placement < end {
      loop {
        bvhClosestInPlacement(placement, point);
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

// Finds the closest triangle, if one is closer than `maxDistance`.
fn bvhClosestPoint(query: vec3f, maxDistance: f32) -> BvhHit {
  const LARGEST_ROOT = 1.0e19f;
  let point = query - bvhPackedOrigin();
  let reach = clamp(maxDistance, 0.0, LARGEST_ROOT);
  bvhStartWalk(reach * reach);
  // A NaN would seem to lie in every box.
  if bvhIsFinite(query) & !bvhIsNan(maxDistance) {
    if BVH_SCENE {
      bvhClosestInScene(point);
    } else {
      bvhClosestInMesh(vec3u(0u), point, mat3x3f(), vec3f(1.0));
    }
  }
  bvhHit.distance = select(sqrt(bvhLimit), BVH_FAR, bvhHit.key.y == BVH_NONE);
  return bvhHit;
}
