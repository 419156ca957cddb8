import { padRect, rectsMeet, type Rect } from 'boxwood-bvh/plan';

/** In CSS pixels, between what is framed and a panel. */
const PANEL_GAP = 10;
/** A panel is passed over if keeping clear of it would leave less than these shares of the view. */
const MIN_SHARES = { width: 0.2, height: 0.5 };

/** The side panels grow and shrink with what they show, so each counts for its whole column. */
const COLUMNS = ['#dock:has(#tool-panel:not([hidden]))', '#outliner'];
const BARS = ['header', '#view-bar', '#legend'];

export interface Subject {
  /** Its width over its height, as it will appear. */
  aspect: number;
  /** Whether it must stay in the middle of the view, as the centre of an orbit does. */
  isCentred: boolean;
}

/**
 * The part of a view that no bar or panel covers, and in which `subject` can be shown largest. It is
 * in CSS pixels from the view's top left corner.
 */
export function freeArea(view: HTMLElement, { aspect, isCentred }: Subject): Rect {
  const { clientWidth: width, clientHeight: height } = view;
  const whole = { minX: 0, minY: 0, maxX: width, maxY: height };
  const centred = (rect: Rect): Rect => {
    const minX = Math.max(rect.minX, width - rect.maxX);
    const minY = Math.max(rect.minY, height - rect.maxY);
    return { minX, minY, maxX: width - minX, maxY: height - minY };
  };
  const isUsable = ({ minX, minY, maxX, maxY }: Rect): boolean =>
    maxX - minX >= MIN_SHARES.width * width && maxY - minY >= MIN_SHARES.height * height;

  let areas = [whole];
  for (const panel of panelsOver(view)) {
    const clear = areas
      .flatMap((area) => (rectsMeet(area, panel) ? besides(area, panel) : [area]))
      .map((area) => (isCentred ? centred(area) : area))
      .filter(isUsable);
    if (clear.length > 0) areas = clear;
  }
  const scaleIn = ({ minX, minY, maxX, maxY }: Rect): number =>
    Math.min((maxX - minX) / aspect, maxY - minY) || maxX - minX;
  return areas.reduce((best, area) => (scaleIn(area) > scaleIn(best) ? area : best));
}

/** What is left of `area` on each of the four sides of `panel`. */
function besides(area: Rect, panel: Rect): Rect[] {
  return [
    { ...area, maxX: panel.minX },
    { ...area, minX: panel.maxX },
    { ...area, maxY: panel.minY },
    { ...area, minY: panel.maxY },
  ];
}

function panelsOver(view: HTMLElement): Rect[] {
  const own = view.getBoundingClientRect();
  const inner = { minX: 1, minY: 1, maxX: own.width - 1, maxY: own.height - 1 };
  const rectsOf = (selectors: string[]): Rect[] =>
    Array.from(document.querySelectorAll(selectors.join()), (panel) => {
      const { left, top, right, bottom } = panel.getBoundingClientRect();
      const [minX, maxX] = [left - own.left, right - own.left];
      return { minX, maxX, minY: top - own.top, maxY: bottom - own.top };
    }).filter((rect) => rect.maxX > rect.minX && rectsMeet(rect, inner));
  const columns = rectsOf(COLUMNS).map((rect) => ({ ...rect, minY: 0, maxY: own.height }));
  return [...rectsOf(BARS), ...columns].map((rect) => padRect(rect, PANEL_GAP));
}
