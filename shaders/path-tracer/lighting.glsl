// The denoiser works on lighting, which is colour over albedo, so that it blurs no texture.

// The constant stands for the gloss that even a black surface has.
vec3 reflectance(vec4 albedo) {
  return albedo.rgb + 0.08;
}
