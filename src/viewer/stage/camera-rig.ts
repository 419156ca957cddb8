import type { Box, Vec3 } from 'boxwood-bvh';
import { MathUtils, OrthographicCamera, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { centreOf, diagonalOf } from './boxes.js';

export type UpAxis = 'y' | 'z';

/** A direction to look from, in degrees: round from the front, and up from the horizon. */
export interface ViewAngles {
  azimuth: number;
  elevation: number;
}

const THREE_QUARTER: ViewAngles = { azimuth: 28, elevation: 20 };

const FIELD_OF_VIEW = 35;
const HALF_HEIGHT = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
/** The near plane's share of the distance to the orbit centre. */
const NEAR_SHARE = 1 / 200;
/**
 * The least orbit distance, as a fraction of the centre's distance from zero. Any closer, and
 * rounding would rotate the camera.
 */
const MIN_DISTANCE_SHARE = 1e-11;

/** The rotation that takes y to the up axis. */
export function upAxisRotation(up: UpAxis): Quaternion {
  return new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), up === 'z' ? Math.PI / 2 : 0);
}

/**
 * Reports every update. OrbitControls' own `change` event ignores moves below a fixed length, which
 * for a tiny model is every move.
 */
class ReportingOrbit extends OrbitControls {
  onUpdate?: () => void;

  override update(): boolean {
    this.minDistance = this.target.length() * MIN_DISTANCE_SHARE;
    const changed = super.update();
    this.onUpdate?.();
    return changed;
  }
}

/** A camera that orbits a point, with a depth range that suits a scene of any scale. */
export class CameraRig {
  camera: PerspectiveCamera | OrthographicCamera = new PerspectiveCamera(FIELD_OF_VIEW);
  orbit: OrbitControls;
  up: UpAxis = 'y';
  private extent: Box = { min: [-1, -1, -1], max: [1, 1, 1] };

  constructor(
    private readonly canvas: HTMLElement,
    private readonly onUpdate: () => void,
  ) {
    this.camera.position.z = 5;
    this.orbit = this.createOrbit(new Vector3());
  }

  get isOrthographic(): boolean {
    return this.camera instanceof OrthographicCamera;
  }

  setOrthographic(orthographic: boolean): void {
    // An orthographic camera zooms where a perspective one comes closer.
    const distance = this.orbit.getDistance() / this.camera.zoom;
    const position = this.backwards().multiplyScalar(distance).add(this.orbit.target);
    this.camera = orthographic ? new OrthographicCamera() : new PerspectiveCamera(FIELD_OF_VIEW);
    this.camera.position.copy(position);
    this.replaceOrbit();
  }

  setUp(up: UpAxis): void {
    this.up = up;
    this.replaceOrbit();
  }

  /** Tells the rig what must stay within the depth range. */
  setExtent(extent: Box): void {
    this.extent = extent;
    this.orbit.update();
  }

  lookFrom({ azimuth, elevation } = THREE_QUARTER): void {
    const [polar, around] = [90 - elevation, azimuth].map((angle) => MathUtils.degToRad(angle));
    const offset = new Vector3().setFromSphericalCoords(this.orbit.getDistance(), polar, around);
    this.place(this.orbit.target, offset.applyQuaternion(upAxisRotation(this.up)));
  }

  /** Looks at the orbit's centre from the side that `direction` points to. */
  lookFromDirection(direction: Vector3): void {
    this.place(this.orbit.target, direction.clone().setLength(this.orbit.getDistance()));
  }

  /** How much wider than high `points` appear about the middle of `box`, without perspective. */
  aspectOf(box: Box, points: Vec3[]): number {
    const reach = new Vector3();
    for (const { x, y } of this.inView(box, points))
      reach.max(new Vector3(Math.abs(x), Math.abs(y)));
    return reach.x / reach.y;
  }

  /** Aims at the middle of `box`, from as near as keeps `points` within shares of the view. */
  fit(box: Box, points: Vec3[], widthShare: number, heightShare: number): void {
    const distances = this.inView(box, points).map(({ x, y, z }) => {
      const reach = Math.max(Math.abs(x) / (this.aspect * widthShare), Math.abs(y) / heightShare);
      return reach / HALF_HEIGHT + (this.isOrthographic ? 0 : z);
    });
    // A lone point has no size, and a line seen end on has no width.
    const enough = distances.reduce((most, next) => Math.max(most, next), diagonalOf(box));
    const distance = enough || diagonalOf(this.extent) || 1;
    this.camera.zoom = 1;
    this.place(centreOf(box), this.backwards().multiplyScalar(distance));
  }

  /** Slides sideways until `point` is in the middle of the view, and orbits about it. */
  centreOn(point: Vec3): void {
    const centre = new Vector3(...point);
    const distance = this.isOrthographic ? this.orbit.getDistance() : this.depthOf(point);
    this.place(centre, this.backwards().multiplyScalar(distance));
  }

  /** The height of the view, in world units, at the depth of `point`. */
  viewHeightAt(point: Vec3): number {
    const depth = this.isOrthographic ? this.orbit.getDistance() : this.depthOf(point);
    return (2 * HALF_HEIGHT * depth) / this.camera.zoom;
  }

  /** The unit vector toward the camera. */
  backwards(): Vector3 {
    return this.camera.getWorldDirection(new Vector3()).negate();
  }

  private get aspect(): number {
    return this.canvas.clientWidth / this.canvas.clientHeight || 1;
  }

  /** The points relative to the middle of `box`, in the camera's axes. */
  private inView(box: Box, points: Vec3[]): Vector3[] {
    const [centre, toView] = [centreOf(box), this.camera.quaternion.clone().invert()];
    return points.map((point) => new Vector3(...point).sub(centre).applyQuaternion(toView));
  }

  private depthOf(point: Vec3): number {
    return new Vector3(...point).sub(this.camera.position).negate().dot(this.backwards());
  }

  private place(target: Vector3, offset: Vector3): void {
    this.camera.position.addVectors(target, offset);
    this.orbit.target.copy(target);
    this.orbit.update();
  }

  /** OrbitControls reads the camera's up axis once, when it is made. */
  private replaceOrbit(): void {
    this.orbit.dispose();
    this.camera.up.set(0, 1, 0).applyQuaternion(upAxisRotation(this.up)).round();
    this.orbit = this.createOrbit(this.orbit.target);
    this.orbit.update();
  }

  private createOrbit(target: Vector3): OrbitControls {
    // A new orbit turns the camera towards the origin, and may move it by rounding.
    const position = this.camera.position.clone();
    const orbit = new ReportingOrbit(this.camera, this.canvas);
    this.camera.position.copy(position);
    orbit.target.copy(target);
    orbit.zoomToCursor = true;
    orbit.onUpdate = () => {
      this.updateProjection();
      this.onUpdate();
    };
    return orbit;
  }

  private updateProjection(): void {
    const { camera, aspect, extent } = this;
    const distance = this.orbit.getDistance();
    // Room for the floor grid and for marks that stand outside the models.
    camera.far = 2 * (camera.position.distanceTo(centreOf(extent)) + diagonalOf(extent) + distance);
    if (camera instanceof PerspectiveCamera) {
      Object.assign(camera, { aspect, near: distance * NEAR_SHARE });
    } else {
      const top = distance * HALF_HEIGHT;
      const right = top * aspect;
      Object.assign(camera, { top, bottom: -top, right, left: -right, near: -camera.far });
    }
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }
}
