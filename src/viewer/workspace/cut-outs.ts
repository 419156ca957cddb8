import type { Vec3 } from 'boxwood-bvh';
import {
  BufferGeometry,
  Float32BufferAttribute,
  Mesh,
  MeshBasicMaterial,
  NoBlending,
  OrthographicCamera,
  WebGLRenderTarget,
  type MeshStandardMaterial,
  type WebGLRenderer,
} from 'three';

/** A blended surface that is fainter than this leaves no trace on the screen. */
const MIN_ALPHA = 1 / 255;
/** The attributes that a material's alpha can depend on. */
const ALPHA_INPUTS = ['uv', 'uv1', 'uv2', 'uv3', 'color'];
const COVERING_TRIANGLE = [-1, -1, -1, 3, -1, -1, -1, 3, -1];

const camera = new OrthographicCamera();
const target = new WebGLRenderTarget(1, 1, { depthBuffer: false });
const probeMaterial = new MeshBasicMaterial({ blending: NoBlending });

/**
 * Whether a material's alpha leaves a point of a triangle undrawn, as between the leaves on a card.
 * The point is drawn into one pixel, which serves every texture format, transform and wrapping.
 */
export function isCutOut(
  renderer: WebGLRenderer,
  { map, alphaMap, opacity, alphaTest, transparent, vertexColors }: MeshStandardMaterial,
  geometry: BufferGeometry,
  triangle: number,
  barycentric: Vec3,
): boolean {
  const threshold = alphaTest || (transparent ? MIN_ALPHA : 0);
  if (threshold === 0) return false;
  if (!map && !alphaMap && !vertexColors) return opacity < threshold;

  Object.assign(probeMaterial, { map, alphaMap, opacity, vertexColors, alphaTest: threshold });
  probeMaterial.needsUpdate = true;
  const sample = sampleAt(geometry, triangle, barycentric);
  const pixel = new Uint8Array(4);
  const previous = renderer.getRenderTarget();
  renderer.setRenderTarget(target);
  renderer.clear();
  renderer.render(new Mesh(sample, probeMaterial), camera);
  renderer.readRenderTargetPixels(target, 0, 0, 1, 1, pixel);
  renderer.setRenderTarget(previous);
  sample.dispose();
  probeMaterial.map = probeMaterial.alphaMap = null;
  return pixel[3] === 0;
}

/** A triangle over the whole view, with the point's attributes at every corner. */
function sampleAt(geometry: BufferGeometry, triangle: number, barycentric: Vec3): BufferGeometry {
  const sample = new BufferGeometry();
  sample.setAttribute('position', new Float32BufferAttribute(COVERING_TRIANGLE, 3));
  const vertices = [0, 1, 2].map((corner) => {
    const place = 3 * triangle + corner;
    return geometry.index?.getX(place) ?? place;
  });
  for (const name of ALPHA_INPUTS.filter((name) => geometry.hasAttribute(name))) {
    const attribute = geometry.getAttribute(name);
    const value = Array.from({ length: attribute.itemSize }, (_, component) =>
      vertices.reduce(
        (sum, vertex, corner) =>
          sum + barycentric[corner] * attribute.getComponent(vertex, component),
        0,
      ),
    );
    const atCorners = [...value, ...value, ...value];
    sample.setAttribute(name, new Float32BufferAttribute(atCorners, value.length));
  }
  return sample;
}
