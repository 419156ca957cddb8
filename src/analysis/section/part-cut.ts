import type { Corners } from '../../geometry/corners.js';
import { PositionTable } from '../../geometry/position-table.js';
import { nextEdge } from '../../tree/surface/welded-mesh.js';
import type { CuttingPlane } from './cutting-plane.js';
import { addFlatFaces } from './flat-faces.js';
import { linksAwayFrom } from './near-links.js';
import { keyOf, toggleLinks, type Link, type NodeTable } from './node-table.js';
import { traceChains } from './trace-chains.js';
import { linksByNode, traceCycles } from './trace-cycles.js';

/** The segment in which one face, together with any duplicates of it, meets the plane. */
interface FaceSegment extends Link {
  /** A face that is `'above'` or `'below'` has an edge in the plane. */
  side: 'through' | 'above' | 'below';
  /** The copies that are wound this way, less those wound the other way. */
  netCount: number;
}

/** Collects the segments and the flat faces in which one part meets the plane. */
export class PartCut {
  /** Three nodes for each face that lies in the plane. */
  private readonly flatFaces: number[] = [];
  private readonly segments: FaceSegment[] = [];
  /** Numbers each segment by its two nodes and the face's corner off the plane. */
  private readonly segmentTable = new PositionTable();
  private readonly offCorners = new PositionTable();

  constructor(
    private readonly plane: CuttingPlane,
    private readonly table: NodeTable,
  ) {}

  /** The faces are all there twice, once each way, so their winding says nothing. */
  get isTwoSided(): boolean {
    return this.segments.length > 0 && this.segments.every(({ netCount }) => netCount === 0);
  }

  /** The edges in the plane at which the part's surface ends. */
  openEdges(): Link[] {
    const { flatFaces: faces } = this;
    const flat = faces.map((from, edge) => ({ from, to: faces[nextEdge(edge)] }));
    const others = this.segments.filter(
      ({ side, netCount }) => side !== 'through' && netCount !== 0,
    );
    return unpaired([...flat, ...others]).filter(({ from, to }) => from !== to);
  }

  /** @param slack Corners that are this near to the plane are moved into it. */
  addFace(stored: Corners, slack: number): void {
    const { plane, table } = this;
    const isInPlane = stored.map((corner) => plane.isNear(corner, slack));
    const heights = stored.map((corner, at) => (isInPlane[at] ? 0 : plane.heightOf(corner)));
    const corners = stored.map((own, at) => (isInPlane[at] ? plane.project(own) : own)) as Corners;
    const lowest = Math.min(heights[0], heights[1], heights[2]);
    const highest = Math.max(heights[0], heights[1], heights[2]);
    if (lowest < 0 && highest > 0) return this.addCrossing(corners, heights);
    if (lowest === 0 && highest === 0) {
      for (const corner of corners) this.flatFaces.push(table.nodeAt(corner));
      return;
    }
    const off = heights.findIndex((height) => height !== 0);
    const [next, last] = [(off + 1) % 3, (off + 2) % 3];
    if (heights[next] !== 0 || heights[last] !== 0) return;
    const [start, end] = [table.nodeAt(corners[next]), table.nodeAt(corners[last])];
    const offCorner = this.offCorners.indexOf(...corners[off]);
    if (lowest < 0) this.addSegment(end, start, 'below', offCorner);
    else this.addSegment(start, end, 'above', offCorner);
  }

  /**
   * The outline of the solid just under the plane, widened by the faces in the plane. A repeated
   * face counts once, and two that are back to back lie within a solid and cancel.
   */
  outlines(meshSize: number): Link[][] {
    const segments = this.isTwoSided ? this.segments : this.uncancelled();
    const on = (side: FaceSegment['side']): Link[] =>
      segments
        .filter((segment) => segment.side === side)
        .map(({ from, to, netCount }) => (netCount < 0 ? { from: to, to: from } : { from, to }));

    const below = on('below');
    const under = [...on('through'), ...unpaired(below)];
    const ends = new Set(this.openEdges().map(({ from, to }) => keyOf(from, to)));
    const seams = below.filter(({ from, to }) => ends.has(keyOf(from, to)));
    const hasFaceBelow = new Set(below.map(({ from, to }) => keyOf(from, to)));
    const rising = unpaired(on('above')).filter(
      ({ from, to }) => !hasFaceBelow.has(keyOf(from, to)),
    );
    // A wall that goes on above a seam repeats the outline below it.
    const rims = linksAwayFrom(this.table, rising, seams, meshSize);
    if (this.flatFaces.length === 0) return [[...under, ...rims]];
    return addFlatFaces(this.table, this.flatFaces, { under, seams, rims }, meshSize);
  }

  /** Faces that are back to back stay if they are a sheet that stands free, such as a leaf. */
  private uncancelled(): FaceSegment[] {
    const single = this.segments.filter(({ netCount }) => netCount !== 0);
    const paired = this.segments.filter(({ netCount }) => netCount === 0);
    if (paired.length === 0) return single;
    const onSolid = new Set(single.flatMap(({ from, to }) => [from, to]));
    const chains = traceChains(traceCycles(this.table, paired).loose);
    const linksAt = linksByNode(paired);
    const isFree = (chain: number[]): boolean =>
      [chain[0], chain[chain.length - 1]].every(
        (end) => linksAt.get(end)!.length === 1 && !onSolid.has(end),
      );
    const free = new Set(chains.filter(isFree).flat());
    return [...single, ...paired.filter(({ from, to }) => free.has(from) && free.has(to))];
  }

  /** The solid is on the left from where the face's border falls to where it rises. */
  private addCrossing(corners: Corners, heights: number[]): void {
    const link = { from: 0, to: 0 };
    for (let start = 0; start < 3; start++) {
      const end = (start + 1) % 3;
      if (heights[start] < 0 === heights[end] < 0) continue;
      const [low, high] = heights[start] < 0 ? [start, end] : [end, start];
      const point = this.plane.crossing(corners[low], heights[low], corners[high], heights[high]);
      link[low === start ? 'to' : 'from'] = this.table.nodeAt(point);
    }
    this.addSegment(link.from, link.to, 'through', -1);
  }

  private addSegment(from: number, to: number, side: FaceSegment['side'], offCorner: number): void {
    if (from === to) return;
    const index = this.segmentTable.indexOf(Math.min(from, to), Math.max(from, to), offCorner);
    const segment = (this.segments[index] ??= { from, to, side, netCount: 0 });
    segment.netCount += segment.from === from ? 1 : -1;
  }
}

/** An edge with two faces on one side of the plane only grazes it, and bounds nothing. */
const unpaired = (links: Link[]): Link[] => [...toggleLinks(new Map(), links).values()];
