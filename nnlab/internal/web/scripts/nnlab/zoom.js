// Which part of a chart shows. A zoom never ends on empty paper, and charts that share an axis move together.

/** @typedef {[from: number, to: number]} Span in per cent of an axis */

/** @type {Span} */
const wholeSpan = [0, 100];
const leastSpan = 0.1;

/** @param {Span} span */
const lengthOf = ([from, to]) => to - from;

/** @param {Span} span */
const middleOf = ([from, to]) => (from + to) / 2;

/** @type {(span: Span, place: number) => boolean} */
const holds = ([from, to], place) => from <= place && place <= to;

/** @type {(middle: number, length: number) => Span} */
function spanAbout(middle, length) {
  const allowed = clamp(length, leastSpan, 100);
  const from = clamp(middle - allowed / 2, 0, 100 - allowed);
  return [from, from + allowed];
}

/**
 * @param {{type: string, min: number, max: number}} axis
 * @returns {(value: number) => number} in per cent
 */
function placeOn({ type, min, max }) {
  const scaled = type === "log" ? Math.log10 : Number;
  return (value) => (100 * (scaled(value) - scaled(min))) / (scaled(max) - scaled(min));
}

/**
 * A chart's view of its data, which outlasts the chart's ECharts instance.
 */
class Zoom {
  x = wholeSpan;
  y = wholeSpan;
  /** @type {Set<string>} the names of the series that are hidden */
  hidden = new Set();
  onchange = () => {};

  /**
   * @param {any} options as package echart writes them
   * @param {Zoom[]} figure the zooms of the figure's charts, which this one joins
   */
  constructor(options, figure) {
    this.options = options;
    this.figure = figure;
    figure.push(this);
    /** @type {ChartExtras} */
    const { series: extras, field } = options.nnlab;
    /** @type {any[]} */
    this.series = (options.series ?? []).filter((/** @type {any} */ series) => extras[series.id]?.role === "data");
    const joined = this.series.filter((series) => series.type !== "scatter");
    /** Whether y depends on x. The axis of y then follows the data that show. */
    this.follows = !field && joined.length > 0 && joined.every((series) => series.type === "bar" || extras[series.id].sorted);
    const isRaster = !field && this.series.every((series) => Array.isArray(series.symbolSize));
    /** Whether the user zooms y as well. */
    this.bothWays = !this.follows && !isRaster;
  }

  get zoomed() {
    return Math.min(lengthOf(this.x), lengthOf(this.y)) < 99.99;
  }

  /** The series that show. Each point is its x and its heights, in per cent; one with no x breaks a line. */
  get places() {
    const [across, up] = [placeOn(this.options.xAxis[0]), placeOn(this.options.yAxis[0])];
    return this.series
      .filter((series) => !this.hidden.has(series.name))
      .map(({ type, step, data = [] }) => {
        /** @type {number[][]} */
        const rows = data.map((/** @type {any} */ item) => (item.value ?? item).slice(0, 4).filter(Number.isFinite));
        const drawn = type === "bar" ? rows.filter(([, height]) => height !== 0).map((row) => [...row, 0]) : rows;
        const points = drawn.map(([x, ...ys]) => [across(x), ...ys.map(up)]);
        return { points, isLine: type === "line", step };
      });
  }

  /**
   * The heights that the data take over a span of x.
   * @param {Span} span
   */
  heightsOver(span) {
    const heights = [];
    for (const { points, isLine, step } of this.places) {
      for (const [i, [x, ...ys]] of points.entries()) {
        if (holds(span, x)) heights.push(...ys);
        const [nextX, nextY] = (isLine && points[i + 1]) || [];
        for (const edge of span) {
          if (x < edge && edge < nextX) heights.push(step ? ys[0] : ys[0] + ((nextY - ys[0]) * (edge - x)) / (nextX - x));
        }
      }
    }
    return heights.map((height) => clamp(height, 0, 100));
  }

  /**
   * Moves a view that would be empty onto the nearest point.
   * @param {Span} x
   * @param {Span} y
   * @returns {[Span, Span]}
   */
  ontoData(x, y) {
    if (this.options.nnlab.field || (this.follows && this.heightsOver(x).length > 0)) return [x, y];
    const points = this.places.flatMap(({ points }) => points).filter(([x, y]) => holds(wholeSpan, x) && holds(wholeSpan, y));
    if (points.length === 0 || points.some((point) => holds(x, point[0]) && holds(y, point[1]))) return [x, y];
    /** @param {number[]} point */
    const distance = (point) => Math.hypot(point[0] - middleOf(x), this.bothWays ? point[1] - middleOf(y) : 0);
    const nearest = points.reduce((best, point) => (distance(point) < distance(best) ? point : best));
    return [spanAbout(nearest[0], lengthOf(x)), spanAbout(nearest[1], lengthOf(y))];
  }

  /**
   * The charts of the figure that have an axis like this one's, itself among them.
   * @param {"x" | "y"} name
   */
  sharing(name) {
    /** @param {Zoom} zoom */
    const axisOf = ({ options }) => {
      const { type, min, max } = options[`${name}Axis`][0];
      return { label: options.nnlab[name].label, range: JSON.stringify([type, min, max, options.nnlab[name].names]) };
    };
    const own = axisOf(this);
    return this.figure.filter((other) => {
      const { label, range } = axisOf(other);
      return range === own.range && (label === own.label || !label || !own.label);
    });
  }

  /** The span of y that holds the data in view, here and in the charts that share both axes. */
  fittedHeight() {
    const peers = this.sharing("x").filter((other) => this.sharing("y").includes(other));
    const heights = peers.flatMap((peer) => peer.heightsOver(this.x));
    if (heights.length === 0) return wholeSpan;
    const [low, high] = [heights.reduce((a, b) => Math.min(a, b)), heights.reduce((a, b) => Math.max(a, b))];
    return spanAbout((low + high) / 2, Math.max(1.1 * (high - low), 1));
  }

  /**
   * @param {Span} wantedX
   * @param {Span} wantedY
   */
  moveTo(wantedX, wantedY) {
    const allowedY = this.bothWays ? wantedY : wholeSpan;
    const closer = lengthOf(wantedX) < lengthOf(this.x) - 1e-6;
    const [x, y] = closer ? this.ontoData(wantedX, allowedY) : [wantedX, allowedY];
    const sharingY = this.sharing("y");
    for (const zoom of this.sharing("x")) {
      zoom.x = x;
      if (this.bothWays && zoom.bothWays && sharingY.includes(zoom)) zoom.y = y;
      else if (zoom.follows && lengthOf(x) < 99.99) zoom.y = zoom.fittedHeight();
      else zoom.y = wholeSpan;
      zoom.onchange();
    }
  }

  /** @param {number} factor by which the part that shows grows */
  scale(factor) {
    this.moveTo(spanAbout(middleOf(this.x), factor * lengthOf(this.x)), spanAbout(middleOf(this.y), factor * lengthOf(this.y)));
  }

  /** @param {string} name of a series to hide, or to show again */
  toggle(name) {
    if (!this.hidden.delete(name)) this.hidden.add(name);
    this.moveTo(this.x, this.y);
  }
}
