// A hit as the integrator needs it: where it is, which way it faces, and how it scatters light.

struct Surface {
  // Unit normals on the side of the viewer: the triangle's, the vertices', and the normal map's.
  vec3 faceNormal;
  vec3 smoothNormal;
  vec3 normal;

  vec3 color;
  float roughness;
  float metalness;
  float ior;
  float specular;
  float transmission;
  float clearcoat;
  float clearcoatRoughness;
  // The layer of the albedo table that has this index of refraction.
  float albedoLayer;
  // The boundary of a volume, and not a thin wall.
  bool isSolid;
  bool isFront;
};

// Eight roundings of 2^-24, which bounds each of the three steps below.
const float ROUNDING = 8.0 / 16777216.0;

mat3 absolute(mat3 matrix) {
  return mat3(abs(matrix[0]), abs(matrix[1]), abs(matrix[2]));
}

// A point of a triangle, its front normal, and how far along that normal a ray must start to be
// sure of its side. The bound is relative to the coordinates, so it holds at every scale. After
// van Antwerpen, "Solving Self-Intersection Artifacts in DirectX Raytracing" (2023).
vec3 locate(uvec2 hit, vec3 barycentric, out vec3 normal, out float clearance) {
  mat3 toScene, toMesh;
  vec3 translation;
  bvhTransform(hit.x, toScene, toMesh, translation);
  mat3 corners = bvhMeshCorners(hit.y);
  vec3 firstEdge = corners[1] - corners[0], secondEdge = corners[2] - corners[0];
  vec3 meshNormal = bvhUnit(cross(firstEdge, secondEdge));
  vec3 gradient = meshNormal * toMesh;
  normal = bvhUnit(gradient);

  vec3 reach = max(abs(corners[0]), max(abs(corners[1]), abs(corners[2])));
  vec3 placedReach = absolute(toScene) * reach;
  vec3 inTriangle = reach + bvhLargest(max(abs(firstEdge), abs(secondEdge)));
  vec3 intoScene = placedReach + abs(translation);
  vec3 backIntoMesh = absolute(toMesh) * placedReach;
  float meshError = dot(inTriangle + backIntoMesh, abs(meshNormal)) / dot(gradient, normal);
  clearance = ROUNDING * (meshError + dot(intoScene, abs(normal)));
  return toScene * (corners * barycentric) + translation;
}

// Octahedral, as in Cigolle et al., "A Survey of Efficient Representations for Independent Unit
// Vectors" (2014).
vec3 unpackDirection(uint word) {
  vec2 folded = unpackSnorm2x16(word);
  float z = 1.0 - abs(folded.x) - abs(folded.y);
  return normalize(vec3(folded - sign(folded) * max(-z, 0.0), z));
}

// Returns false if a corner has no direction.
bool blendDirections(uvec3 words, vec3 barycentric, out vec3 blend) {
  mat3 corners = mat3(unpackDirection(words.x), unpackDirection(words.y), unpackDirection(words.z));
  blend = bvhUnit(corners * barycentric);
  return !any(equal(words, uvec3(NO_DIRECTION)));
}

#ifdef SLOT_NORMAL_MAP

// In the mesh's coordinates. Without tangents the frame follows the gradients of u and v, as
// three.js's does.
vec3 mapNormal(int material, uvec2 hit, vec3 barycentric, vec3 normal) {
  int map = mapOf(material, SLOT_NORMAL_MAP);
  if (map == 0) return normal;
  vec3 u, v;
  vec3 bent = readMapAt(map, hit, barycentric, u, v).xyz * 2.0 - 1.0;
  bent.xy *= tableAt(material + MATERIAL_COAT).zw;

  mat3 corners = bvhMeshCorners(hit.y);
  vec3 firstEdge = corners[1] - corners[0], secondEdge = corners[2] - corners[0];
  mat2x3 duals = mat2x3(cross(secondEdge, normal), cross(normal, firstEdge));
  duals *= sign(dot(duals[0], firstEdge));
  vec3 alongU = duals * (u.yz - u.x), alongV = duals * (v.yz - v.x);
  #ifdef ROW_TANGENT
  uvec3 tangents = vertexRow(hit, ROW_TANGENT).xyz;
  vec3 tangent;
  if (blendDirections(tangents, barycentric, tangent)) {
    alongU = tangent;
    alongV = cross(normal, tangent) * ((tangents.x & 1u) == 0u ? 1.0 : -1.0);
  }
  #endif
  if (alongU == vec3(0.0) || alongV == vec3(0.0)) return normal;
  return mat3(bvhUnit(alongU), bvhUnit(alongV), normal) * bent;
}

#endif

// An interpolated or mapped normal may face away from the viewer. This tilts it just into view.
vec3 intoView(vec3 normal, vec3 toViewer) {
  const float LEAST_COSINE = 0.01;
  return bvhUnit(normal + toViewer * max(LEAST_COSINE - dot(normal, toViewer), 0.0));
}

void readNormals(inout Surface surface, int material, uvec2 hit, vec3 barycentric, vec3 toViewer) {
  mat3 toScene, toMesh;
  vec3 translation;
  bvhTransform(hit.x, toScene, toMesh, translation);
  vec3 meshNormal;
  bool isSmooth = blendDirections(vertexRow(hit, ROW_NORMAL).xyz, barycentric, meshNormal);
  if (!isSmooth || has(flagsOf(material), FLAG_FLAT)) {
    meshNormal = bvhUnit(surface.faceNormal * toScene) * (surface.isFront ? 1.0 : -1.0);
  }
  vec3 normal = bvhUnit(meshNormal * toMesh);
  float side = dot(normal, surface.faceNormal) < 0.0 ? -1.0 : 1.0;
  surface.smoothNormal = intoView(side * normal, toViewer);
  surface.normal = surface.smoothNormal;
  #ifdef SLOT_NORMAL_MAP
  normal = bvhUnit(mapNormal(material, hit, barycentric, meshNormal) * toMesh);
  surface.normal = intoView(side * normal, toViewer);
  #endif
}

void readMaterial(inout Surface surface, int material, uvec2 hit, vec3 barycentric) {
  vec4 finish = tableAt(material + MATERIAL_FINISH);
  vec4 traits = tableAt(material + MATERIAL_TRAITS);
  surface.color = clamp(baseColorAt(material, hit, barycentric).rgb, 0.0, 1.0);
  surface.roughness = finish.x;
  surface.metalness = finish.y;
  surface.ior = finish.z;
  surface.specular = finish.w;
  surface.albedoLayer = traits.y;
  surface.isSolid = has(int(traits.x), FLAG_SOLID);
  #ifdef SLOT_ROUGHNESS_MAP
  surface.roughness *= readMap(material, SLOT_ROUGHNESS_MAP, hit, barycentric).g;
  #endif
  #ifdef SLOT_METALNESS_MAP
  surface.metalness *= readMap(material, SLOT_METALNESS_MAP, hit, barycentric).b;
  #endif

  #ifdef HAS_TRANSMISSION
  surface.transmission = transmissionAt(material, hit, barycentric);
  #endif

  #ifdef HAS_CLEARCOAT
  vec4 coat = tableAt(material + MATERIAL_COAT);
  surface.clearcoat = coat.x;
  surface.clearcoatRoughness = coat.y;
  #endif
  #ifdef SLOT_CLEARCOAT_MAP
  surface.clearcoat *= readMap(material, SLOT_CLEARCOAT_MAP, hit, barycentric).r;
  #endif
  #ifdef SLOT_CLEARCOAT_ROUGHNESS_MAP
  surface.clearcoatRoughness *= readMap(material, SLOT_CLEARCOAT_ROUGHNESS_MAP, hit, barycentric).g;
  #endif
}

Surface matteSurface(vec3 normal, vec3 color) {
  Surface surface;
  surface.faceNormal = surface.smoothNormal = surface.normal = normal;
  surface.color = color;
  surface.roughness = surface.clearcoatRoughness = 1.0;
  surface.metalness = surface.specular = surface.transmission = surface.clearcoat = 0.0;
  surface.ior = 1.5;
  surface.albedoLayer = 0.0;
  surface.isSolid = false;
  surface.isFront = true;
  return surface;
}
