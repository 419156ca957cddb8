import { SceneTree, type Box, type Vec3 } from 'boxwood-bvh';
import { studioEnvironment } from 'boxwood-bvh/webgl';
import {
  DirectionalLight,
  Matrix4,
  NeutralToneMapping,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
  type Mesh,
  type Object3D,
  type Plane,
} from 'three';
import { cornersOf } from '../../report/box-edges.js';
import { Emitter } from '../emitter.js';
import { CameraRig, upAxisRotation, type UpAxis } from './camera-rig.js';
import { CutFaces } from './cut-faces.js';
import { depthCue } from './depth-cue.js';
import { FloorGrid } from './floor-grid.js';
import { freeArea } from './free-area.js';
import { hullPoints } from './hull-points.js';
import { drawBackFaces, drawShaded, type Shading } from './shading.js';

const MAX_PIXEL_RATIO = 2;
/** How much of the view a framed box fills. */
const FRAME_SHARE = 0.84;
/** The orbit's own rounding moves the camera by less than this share of its distance. */
const STILL_SHARE = 1e-5;

/** What was framed, in which shares of the view's width and height, and where that put the camera. */
interface Framing {
  box: Box;
  points: Vec3[];
  shares: Vector2;
  eye: Vector3;
}

/** The 3D view. It draws only when asked to, and at most once a frame. */
export class Stage extends Emitter<'camera' | 'up'> {
  readonly renderer: WebGLRenderer;
  readonly rig: CameraRig;
  /** The models and their surrounding light. */
  readonly scene = new Scene();
  /** Marks and gizmos. Drawn after the models, with their depth buffer. */
  readonly overlay = new Scene();
  shading: Shading = 'Shaded';
  /** The models are drawn only on the side that each of these faces. */
  clippingPlanes: Plane[] = [];
  /** Caps the solids that those planes cut open. */
  readonly cutFaces = new CutFaces();

  private readonly floor = new FloorGrid();
  private readonly headlight = new DirectionalLight('white', 0.55);
  private readonly lastView = new Matrix4();
  private content = new SceneTree();
  private extent: Box | null = null;
  private framed: Framing | null = null;
  private painter: (() => void) | null = null;
  private isDrawRequested = false;

  constructor(
    readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
  ) {
    super();
    this.renderer = new WebGLRenderer({ canvas, context, alpha: true });
    this.renderer.toneMapping = NeutralToneMapping;
    this.renderer.autoClear = false;
    this.scene.environment = studioEnvironment();
    this.rig = new CameraRig(canvas, () => this.noticeCameraChange());
    new ResizeObserver(() => this.resize()).observe(canvas);
    canvas.addEventListener('webglcontextrestored', () => this.requestDraw());
    this.resize();
  }

  /** Replaced when the projection changes, so do not keep it. */
  get camera(): CameraRig['camera'] {
    return this.rig.camera;
  }

  /** Replaced when the projection or the up axis changes, so do not keep it. */
  get orbit(): CameraRig['orbit'] {
    return this.rig.orbit;
  }

  get up(): UpAxis {
    return this.rig.up;
  }

  /** Turns the camera and the light. Models keep their coordinates. */
  setUp(up: UpAxis): void {
    this.scene.environmentRotation.setFromQuaternion(upAxisRotation(up));
    this.rig.setUp(up);
    this.setContent(this.content);
    this.emit('up');
  }

  /** Tells the stage where the models are. */
  setContent(content: SceneTree): void {
    const extent = content.bounds();
    this.content = content;
    this.extent = extent;
    if (extent) {
      this.floor.placeUnder(extent, this.up);
      this.rig.setExtent(extent);
    }
    this.requestDraw();
  }

  /** Fills the view, clear of the panels, with `subject` or else with all that is visible. */
  frame(subject: Box | SceneTree | null = this.content): void {
    const box = subject instanceof SceneTree ? subject.bounds() : subject;
    if (!box) return;
    this.framePoints(box, subject instanceof SceneTree ? hullPoints(subject) : cornersOf(box));
  }

  /** Aims at the middle of `box`, from as near as keeps `points` clear of the panels. */
  framePoints(box: Box, points: Vec3[]): void {
    const shares = this.freeShares(box, points);
    this.rig.fit(box, points, shares.x, shares.y);
    this.framed = { box, points, shares, eye: this.camera.position.clone() };
  }

  /**
   * Backs away from what was framed if a panel has since taken some of its room. It never moves in
   * again, so that the view stays still while a legend comes and goes.
   */
  refitAroundPanels(): void {
    const framing = this.untouchedFraming();
    if (!framing) return;
    const { box, points, shares } = framing;
    const free = this.freeShares(box, points);
    if (free.x < shares.x || free.y < shares.y) this.framePoints(box, points);
  }

  /** The size in world units of one CSS pixel at `point`. */
  pixelSize(point: Vec3): number {
    return this.rig.viewHeightAt(point) / this.canvas.clientHeight;
  }

  /** In CSS pixels from the canvas's top left corner. */
  toScreen(point: Vec3): Vector2 {
    const { x, y } = new Vector3(...point).project(this.camera);
    const { clientWidth, clientHeight } = this.canvas;
    return new Vector2(((1 + x) * clientWidth) / 2, ((1 - y) * clientHeight) / 2);
  }

  requestDraw(): void {
    if (this.isDrawRequested) return;
    this.isDrawRequested = true;
    requestAnimationFrame(() => {
      this.isDrawRequested = false;
      this.draw();
    });
  }

  /** Until `signal` aborts, `painter` draws to the canvas in place of `drawModels`. */
  paintWith(painter: () => void, signal: AbortSignal): void {
    this.painter = painter;
    signal.addEventListener('abort', () => {
      if (this.painter === painter) this.painter = null;
      this.requestDraw();
    });
    this.requestDraw();
  }

  /** Shows `object` until `signal` aborts, and then frees its geometries and materials. */
  addOverlay<Shown extends Object3D>(object: Shown, signal: AbortSignal): Shown {
    this.overlay.add(object);
    signal.addEventListener('abort', () => {
      object.removeFromParent().traverse((member) => {
        const { geometry, material } = member as Partial<Mesh>;
        for (const resource of [geometry, material].flat()) resource?.dispose();
      });
      this.requestDraw();
    });
    this.requestDraw();
    return object;
  }

  /** The raster view: of the models, or of a scene that stands in for them. */
  drawModels(scene = this.scene, { hasDarkBacks = false } = {}): void {
    const { renderer, camera, headlight } = this;
    const shading = scene === this.scene ? this.shading : 'Shaded';
    // Only this view has the headlight: a tool that reads the scene must not find it there.
    scene.add(headlight);
    headlight.position.set(-0.3, 0.4, 1).applyQuaternion(camera.quaternion);
    this.scene.fog = depthCue(this.content, camera);
    renderer.clippingPlanes = this.clippingPlanes;
    const draw = (): void => renderer.render(scene, camera);
    drawShaded(scene, shading, draw);
    if (hasDarkBacks && shading === 'Shaded') drawBackFaces(scene, draw);
    renderer.clippingPlanes = [];
    scene.remove(headlight);
    this.cutFaces.setPlain(scene !== this.scene);
    if (this.clippingPlanes.length > 0) renderer.render(this.cutFaces, camera);
    if (this.extent) renderer.render(this.floor, camera);
  }

  private draw(): void {
    this.renderer.setRenderTarget(null);
    this.renderer.clear();
    if (this.painter) this.painter();
    else this.drawModels();
    this.renderer.setRenderTarget(null);
    this.renderer.render(this.overlay, this.camera);
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth === 0 || clientHeight === 0) return;
    const pixelRatio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    this.renderer.setDrawingBufferSize(clientWidth, clientHeight, pixelRatio);
    const framing = this.untouchedFraming();
    if (framing) this.framePoints(framing.box, framing.points);
    else this.orbit.update();
    this.emit('camera');
    // Resizing cleared the canvas, which would flash if it waited for the next frame.
    this.draw();
  }

  /** The last framing, unless the user has moved the camera since. */
  private untouchedFraming(): Framing | null {
    const { framed, camera, orbit } = this;
    if (!framed || camera.zoom !== 1) return null;
    const isStill = framed.eye.distanceTo(camera.position) < STILL_SHARE * orbit.getDistance();
    return isStill ? framed : null;
  }

  /** The shares of the view's width and height that `points` may fill. */
  private freeShares(box: Box, points: Vec3[]): Vector2 {
    const { canvas, rig } = this;
    const area = freeArea(canvas, { aspect: rig.aspectOf(box, points), isCentred: true });
    return new Vector2(
      Math.min((area.maxX - area.minX) / canvas.clientWidth || 1, FRAME_SHARE),
      Math.min((area.maxY - area.minY) / canvas.clientHeight || 1, FRAME_SHARE),
    );
  }

  private noticeCameraChange(): void {
    const view = this.camera.projectionMatrix.clone().multiply(this.camera.matrixWorldInverse);
    if (view.equals(this.lastView)) return;
    this.lastView.copy(view);
    this.emit('camera');
    this.requestDraw();
  }
}
