// Rays from the camera, and the part of a ray that a cut plane leaves.

// In pixels.
uniform vec2 bufferSize;
uniform vec3 cameraPosition;
// Right, up and backward.
uniform mat3 cameraAxes;
// The half size and the centre of the view: at distance 1, or anywhere if it is orthographic.
uniform vec4 cameraWindow;
uniform bool isOrthographic;
// What lies on its positive side is removed.
uniform vec4 cutPlane;

// The ray through a point of the image. It advances by 1 along the camera's axis.
void cameraRay(vec2 pixel, out vec3 origin, out vec3 direction) {
  vec2 across = (2.0 * pixel / bufferSize - 1.0) * cameraWindow.xy + cameraWindow.zw;
  origin = cameraPosition + cameraAxes * vec3(isOrthographic ? across : vec2(0.0), 0.0);
  direction = cameraAxes * vec3(isOrthographic ? vec2(0.0) : across, -1.0);
}

float heightAboveCut(vec3 point) {
  return dot(cutPlane, vec4(point, 1.0));
}

// The range of distances along a ray that the cut plane does not remove.
vec2 unclippedRange(vec3 origin, vec3 direction, float far) {
  float height = heightAboveCut(origin);
  float climb = dot(cutPlane.xyz, direction);
  if (climb == 0.0) return vec2(0.0, height > 0.0 ? -1.0 : far);
  float crossing = -height / climb;
  return climb > 0.0 ? vec2(0.0, min(far, crossing)) : vec2(max(0.0, crossing), far);
}
