// The denoiser works on lighting, which is colour over albedo, so that it blurs no texture.

// The constant allows for the specular reflection of even a black surface.
vec3 reflectance(vec4 albedo) {
  return albedo.rgb + 0.08;
}
