// A hit as the integrator needs it: where it is, which way it faces, and how it scatters light.

// The surface that the path is on. These are globals, because Adreno's compiler gives the members
// of a struct 16 bits, and a mirror's highlight is narrower than the step between two such normals.

// Unit normals on the side of the viewer: the triangle's, the vertices', and the normal map's.
vec3 faceNormal;
vec3 smoothNormal;
vec3 shadingNormal;

vec3 surfaceColor;
float surfaceRoughness;
float surfaceMetalness;
float surfaceIor;
float surfaceSpecular;
float surfaceTransmission;
float surfaceClearcoat;
float surfaceClearcoatRoughness;
// The layer of the albedo table that has this index of refraction.
float surfaceAlbedoLayer;
// True for the boundary of a volume, and false for a thin wall.
bool surfaceIsSolid;
bool surfaceIsFront;

// Eight roundings of 2^-24, which bounds each of the three steps below.
const float ROUNDING = 8.0 / 16777216.0;

mat3 absolute(mat3 matrix) {
  return mat3(abs(matrix[0]), abs(matrix[1]), abs(matrix[2]));
}

// A point of a triangle, its front normal, and how far along that normal a ray must start to be
// sure of its side. The bound is relative to the coordinates, so it holds at every scale. After
// van Antwerpen, "Solving Self-Intersection Artifacts in DirectX Raytracing" (2023).
vec3 surfacePoint(uvec2 hit, vec3 barycentric, out vec3 normal, out float rayOffset) {
  mat3 toScene, toMesh;
  vec3 translation;
  bvhTransform(hit.x, toScene, toMesh, translation);
  mat3 corners = bvhMeshCorners(hit.y);
  vec3 firstEdge = corners[1] - corners[0], secondEdge = corners[2] - corners[0];
  vec3 meshNormal = bvhSafeNormalize(cross(firstEdge, secondEdge));
  vec3 gradient = meshNormal * toMesh;
  normal = bvhSafeNormalize(gradient);

  vec3 reach = max(abs(corners[0]), max(abs(corners[1]), abs(corners[2])));
  vec3 placedReach = absolute(toScene) * reach;
  vec3 inTriangle = reach + bvhMaxComponent(max(abs(firstEdge), abs(secondEdge)));
  vec3 intoScene = placedReach + abs(translation);
  vec3 backIntoMesh = absolute(toMesh) * placedReach;
  float meshError = dot(inTriangle + backIntoMesh, abs(meshNormal)) / dot(gradient, normal);
  rayOffset = ROUNDING * (meshError + dot(intoScene, abs(normal)));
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
  blend = bvhSafeNormalize(corners * barycentric);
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
  return mat3(bvhSafeNormalize(alongU), bvhSafeNormalize(alongV), normal) * bent;
}

#endif

// An interpolated or mapped normal may face away from the viewer. This tilts it just into view.
vec3 tiltTowardViewer(vec3 normal, vec3 toViewer) {
  const float MIN_COSINE = 0.01;
  return bvhSafeNormalize(normal + toViewer * max(MIN_COSINE - dot(normal, toViewer), 0.0));
}

// The normal that the vertices give a point, or else the triangle's, in the mesh's coordinates.
vec3 meshNormalAt(int material, uvec2 hit, vec3 barycentric) {
  vec3 normal;
  bool isSmooth = blendDirections(vertexRow(hit, ROW_NORMAL).xyz, barycentric, normal);
  if (isSmooth && !has(flagsOf(material), FLAG_FLAT)) return normal;
  mat3 corners = bvhMeshCorners(hit.y);
  return bvhSafeNormalize(cross(corners[1] - corners[0], corners[2] - corners[0]));
}

void readNormals(int material, uvec2 hit, vec3 barycentric, vec3 toViewer) {
  vec3 meshNormal = meshNormalAt(material, hit, barycentric);
  vec3 normal = bvhNormalInScene(hit.x, meshNormal);
  float side = dot(normal, faceNormal) < 0.0 ? -1.0 : 1.0;
  smoothNormal = tiltTowardViewer(side * normal, toViewer);
  shadingNormal = smoothNormal;
  #ifdef SLOT_NORMAL_MAP
  normal = bvhNormalInScene(hit.x, mapNormal(material, hit, barycentric, meshNormal));
  shadingNormal = tiltTowardViewer(side * normal, toViewer);
  #endif
}

void readMaterial(int material, uvec2 hit, vec3 barycentric) {
  vec4 finish = tableAt(material + MATERIAL_FINISH);
  vec4 traits = tableAt(material + MATERIAL_TRAITS);
  surfaceColor = clamp(baseColorAt(material, hit, barycentric).rgb, 0.0, 1.0);
  surfaceRoughness = finish.x;
  surfaceMetalness = finish.y;
  surfaceIor = finish.z;
  surfaceSpecular = finish.w;
  surfaceAlbedoLayer = traits.y;
  surfaceIsSolid = has(int(traits.x), FLAG_SOLID);
  #ifdef SLOT_ROUGHNESS_MAP
  surfaceRoughness *= readMap(material, SLOT_ROUGHNESS_MAP, hit, barycentric).g;
  #endif
  #ifdef SLOT_METALNESS_MAP
  surfaceMetalness *= readMap(material, SLOT_METALNESS_MAP, hit, barycentric).b;
  #endif

  #ifdef HAS_TRANSMISSION
  surfaceTransmission = transmissionAt(material, hit, barycentric);
  #endif

  #ifdef HAS_CLEARCOAT
  surfaceClearcoat = clearcoatAt(material, hit, barycentric);
  surfaceClearcoatRoughness = tableAt(material + MATERIAL_COAT).y;
  #endif
  #ifdef SLOT_CLEARCOAT_ROUGHNESS_MAP
  surfaceClearcoatRoughness *= readMap(material, SLOT_CLEARCOAT_ROUGHNESS_MAP, hit, barycentric).g;
  #endif
}

void setMatteSurface(vec3 normal, vec3 color) {
  faceNormal = smoothNormal = shadingNormal = normal;
  surfaceColor = color;
  surfaceRoughness = surfaceClearcoatRoughness = 1.0;
  surfaceMetalness = surfaceSpecular = surfaceTransmission = surfaceClearcoat = 0.0;
  surfaceIor = 1.5;
  surfaceAlbedoLayer = 0.0;
  surfaceIsSolid = false;
  surfaceIsFront = true;
}
