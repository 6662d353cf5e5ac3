// Completes the options that package echart writes, with what JSON cannot hold.

/**
 * @typedef {{label: string, ticks: number[], texts: string[], digits: number, names?: string[], whole?: boolean, log?: boolean}} AxisExtras
 * @typedef {{role: string, dashes?: number[], edges?: [number, number], sorted?: boolean}} SeriesExtras
 * @typedef {Cells & {frame: string, edges: Rect, label: string, block: number}} Field
 * @typedef {object} ChartExtras
 * @property {AxisExtras} x
 * @property {AxisExtras} y
 * @property {Record<string, SeriesExtras>} series by id
 * @property {Field} [field]
 * @property {boolean} [reduced] the picture shows more data than the options hold
 */

/** @param {number} value */
function numberText(value, digits = 4) {
  const size = Math.abs(value);
  const rounded = size >= 10 ** digits && size < 1e15 ? Math.round(value) : Number(value.toPrecision(digits));
  return (size && size < 1e-4 ? rounded.toExponential() : String(rounded)).replaceAll("-", "−");
}

/**
 * @param {AxisExtras} axis
 * @param {number} value
 */
const axisText = (axis, value, digits = axis.digits) => axis.names?.[value] ?? numberText(axis.log ? 10 ** value : value, digits);

/**
 * Puts logarithms on a plain axis in place of a logarithmic one, which ECharts would zoom as if it were linear.
 * @param {any} options
 * @param {"x" | "y"} name
 */
function takeLogarithms(options, name) {
  const [axis, extras, column] = [options[`${name}Axis`][0], options.nnlab[name], name === "x" ? 0 : 1];
  if (axis.type !== "log") return;
  Object.assign(axis, { type: "value", min: Math.log10(axis.min), max: Math.log10(axis.max) });
  Object.assign(extras, { log: true, whole: false, ticks: extras.ticks.map(Math.log10) });
  for (const series of options.series) {
    for (const item of series.data ?? []) {
      const row = item.value ?? item;
      if (row.length > column) row[column] = Math.log10(row[column]);
    }
  }
}

/**
 * The picture's own ticks while the whole chart shows, and ECharts' once it is zoomed.
 * @param {AxisExtras} axis
 * @param {boolean} zoomed
 * @param {boolean} framed a frame writes the picture's ticks
 */
function ticksOf(axis, zoomed, framed) {
  const customValues = zoomed && (!axis.names || axis.names.length > axis.ticks.length) ? null : axis.ticks;
  const inThousands = !axis.names && axis.texts.some((text) => text.includes(",")); // years are not
  /** @param {number} value */
  const formatter = (value) => {
    const text = (customValues && axis.texts[axis.ticks.indexOf(value)]) ?? axisText(axis, value, axis.log ? 3 : 12);
    return inThousands ? text.replace(/^−?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ",")) : text;
  };
  const show = zoomed || !framed;
  return {
    containShape: false,
    minInterval: axis.whole || axis.names ? 1 : 0,
    axisTick: { show, length: 4, customValues },
    axisLabel: { show, customValues, formatter, hideOverlap: zoomed, showMinLabel: !!customValues, showMaxLabel: !!customValues },
  };
}

/**
 * A bar between its own edges. ECharts would choose widths itself.
 * @param {any} series
 * @param {[number, number]} edges
 * @param {any} options
 */
function barsBetween(series, [left, right], { yAxis: [{ min, max }], nnlab: { x, y } }) {
  const ground = y.log ? min : Math.min(Math.max(0, min), max);
  /** @type {(at: number, by: number) => number} */
  const beside = (at, by) => (x.log ? Math.log10(Math.max(10 ** at + by, Number.MIN_VALUE)) : at + by);
  return (/** @type {any} */ _, /** @type {any} */ api) => {
    const [x0, y0] = api.coord([beside(api.value(0), left), ground]);
    const [x1, y1] = api.coord([beside(api.value(0), right), api.value(1)]);
    const gap = x1 - x0 > 5 ? 0.5 : 0;
    const style = { fill: series.itemStyle?.color, opacity: series.itemStyle?.opacity };
    return { type: "rect", shape: { x: x0 + gap, y: y1, width: x1 - x0 - 2 * gap, height: y0 - y1 }, style };
  };
}

/** @param {Field} field */
function fieldSeries(field) {
  const paint = cellPainter(field);
  const [left, top, right, bottom] = field.edges;
  /** @type {(params: any, api: any) => object} */
  const renderItem = ({ coordSys: { x, y, width, height } }, api) => {
    const [from, to] = [api.coord([left, top]), api.coord([right, bottom])];
    const view = contextOf(element("canvas", ""), width, height);
    paint(view, field.cells, [from[0] - x, from[1] - y, to[0] - from[0], to[1] - from[1]]);
    const cells = { type: "image", style: { image: view.canvas, x, y, width, height } };
    const shape = { x: x - 0.5, y: y - 0.5, width: width + 1, height: height + 1 };
    return { type: "group", children: [cells, { type: "rect", shape, style: { fill: "none", stroke: field.frame } }] };
  };
  return { id: "field", type: "custom", z: 1, renderItem, data: [[left, top]], emphasis: { disabled: true }, cursor: "crosshair" };
}

/**
 * @param {any} series
 * @param {SeriesExtras} own
 * @param {any} options
 */
function completeSeries(series, own, options) {
  const hoverable = own.role === "data";
  Object.assign(series, { z: 2, silent: !hoverable, tooltip: { show: hoverable }, clip: true, cursor: "crosshair", progressive: 0 });
  if (own.dashes) series.lineStyle.type = own.dashes;
  if (own.role === "labels") {
    // ECharts takes the height of a line from a Chinese sign, which not every machine has.
    Object.assign(series.label, { formatter: (/** @type {any} */ point) => point.name, lineHeight: 13, padding: [0, 1] });
  } else if (own.edges) {
    Object.assign(series, { type: "custom", renderItem: barsBetween(series, own.edges, options), encode: { x: 0, y: 1 } });
  } else if (series.type === "scatter") {
    Object.assign(series, { large: true, largeThreshold: 4000, emphasis: { scale: 1.5 } });
  } else if (hoverable && options.tooltip.trigger === "axis") {
    Object.assign(series, { symbol: "circle", symbolSize: 7 });
  } else if (hoverable && series.data.length <= 1500) {
    // A line has a tooltip only at its symbols, so it gets some that show when touched.
    Object.assign(series, { symbol: "circle", symbolSize: 7, showSymbol: true, emphasis: { itemStyle: { opacity: 1 } } });
    series.itemStyle.opacity = 0;
  }
}

/**
 * @param {any} chart
 * @param {any} options
 * @returns {(hovered: any) => string | HTMLElement} the words at the pointer
 */
function tooltipOf(chart, options) {
  const { x, y, field } = /** @type {ChartExtras} */ (options.nnlab);
  let pointer = [0, 0];
  chart.getZr().on("mousemove", (/** @type {any} */ event) => (pointer = [event.offsetX, event.offsetY]));
  /** @type {(name: string, value: string, color?: string) => HTMLElement} */
  const line = (name, value, color) => {
    const label = element("span", color ? "nnlab-keyed" : "", name);
    label.style.setProperty("--key", color ?? "");
    return element("div", "", label, element("b", "", value));
  };
  /** @param {any} point */
  const valueLine = ({ value: [, value, low, high], seriesIndex, color }) => {
    const band = low == null ? "" : ` (${numberText(low)} to ${numberText(high)})`;
    return line(options.series[seriesIndex].name || y.label || "y", axisText(y, value, y.digits - 1) + band, color);
  };
  /** @param {Field} field */
  const cellLines = ({ edges: [left, top, right, bottom], rows, cols, cells, levels, label, block }) => {
    const at = chart.convertFromPixel("grid", pointer);
    const [j, i] = [Math.floor(((at[0] - left) / (right - left)) * cols), Math.floor(((at[1] - top) / (bottom - top)) * rows)];
    if (j < 0 || j >= cols || i < 0 || i >= rows) return [];
    const place = (/** @type {AxisExtras} */ axis, /** @type {number} */ v) =>
      axisText(axis, axis.whole || axis.names ? Math.round(v) : v, 4);
    return [
      line(y.label || "row", place(y, at[1])),
      line(x.label || "column", place(x, at[0])),
      line((label || "value") + (block > 1 ? ", mean nearby" : ""), (levels.rough ? "≈ " : "") + levels.values[cells[i * cols + j]]),
    ];
  };
  return (hovered) => {
    const most = 12;
    const points = [hovered].flat();
    const { seriesId, value } = points[0];
    const lines =
      field && seriesId === "field"
        ? cellLines(field)
        : [
            ...(points.length === 1 && value[4] ? [element("b", "", value[4])] : []),
            line(x.label || (x.names ? "" : "x"), axisText(x, value[0])),
            ...points.slice(0, most).map(valueLine),
            ...(points.length > most ? [line(`and ${points.length - most} more`, "")] : []),
          ];
    return lines.length ? element("div", "nnlab-tip", ...lines) : "";
  };
}

/**
 * The options that change with a chart's zoom and size.
 * @param {ChartExtras} extras
 * @param {Zoom} zoom
 * @param {PlotLayout} [layout] of its frame, if it has one
 */
function viewOf(extras, zoom, layout) {
  const [x, y] = [ticksOf(extras.x, zoom.zoomed, !!layout), ticksOf(extras.y, zoom.zoomed, !!layout)];
  const view = {
    xAxis: [x],
    yAxis: [y],
    dataZoom: [zoom.x, zoom.y].map(([start, end]) => ({ start, end })),
    legend: { selected: Object.fromEntries(zoom.series.map(({ name }) => [name, !zoom.hidden.has(name)])) },
  };
  if (!layout) return view;
  const [left, top, width, height] = layout.data;
  Object.assign(x.axisLabel, { rotate: layout.slanted ? 45 : 0 });
  return { ...view, grid: [{ left, top, width, height }] };
}

/**
 * Draws one of nnlab's charts.
 * @param {any} chart a new ECharts instance
 * @param {any} written the options
 * @param {Zoom} zoom
 * @param {() => PlotLayout | undefined} layout
 * @returns {() => void} brings the chart up to date with its zoom and layout
 */
function drawChart(chart, written, zoom, layout = () => undefined) {
  const options = copyOf(written);
  /** @type {ChartExtras} */
  const extras = options.nnlab;
  const own = Object.values(extras.series).filter((series) => series.role === "data");
  options.series ??= [];
  takeLogarithms(options, "x");
  takeLogarithms(options, "y");
  options.textStyle = { fontFamily: typeface };
  options.tooltip = {
    trigger: !extras.field && own.every((series) => series.sorted) ? "axis" : "item",
    axisPointer: { axis: "x" },
    formatter: tooltipOf(chart, options),
    confine: true,
    transitionDuration: 0,
    padding: [5, 8],
  };
  for (const series of options.series) if (extras.series[series.id]) completeSeries(series, extras.series[series.id], options);
  if (extras.field) options.series.push(fieldSeries(extras.field));
  for (const bar of options.visualMap ?? []) Object.assign(bar, { seriesIndex: options.series.length - 1, hoverLink: false });
  for (const grid of options.grid) grid.outerBoundsMode = "none";
  for (const [axis] of [options.xAxis, options.yAxis]) axis.nameTextStyle = { color: axis.axisLabel?.color, fontSize: 13 };
  Object.assign(options.dataZoom[0], { id: "x", minSpan: leastSpan, throttle: 20 });
  Object.assign(options.dataZoom[1], { id: "y", minSpan: leastSpan, throttle: 20, disabled: !zoom.bothWays });

  chart.setOption(merge(options, viewOf(extras, zoom, layout())));
  chart.on("legendselectchanged", (/** @type {{name: string}} */ { name }) => zoom.toggle(name));
  chart.on("datazoom", (/** @type {{batch?: {dataZoomId: string, start: number, end: number}[]}} */ { batch = [] }) => {
    const spans = Object.fromEntries(batch.map(({ dataZoomId, start, end }) => [dataZoomId, /** @type {Span} */ ([start, end])]));
    zoom.moveTo(spans.x ?? zoom.x, spans.y ?? zoom.y);
  });
  return () => chart.isDisposed() || chart.setOption(viewOf(extras, zoom, layout()));
}

/**
 * Copies options, which may hold functions.
 * @param {any} value
 * @returns {any}
 */
function copyOf(value) {
  if (Array.isArray(value)) return value.map(copyOf);
  return value && typeof value === "object" ? Object.fromEntries(Object.entries(value).map(([key, own]) => [key, copyOf(own)])) : value;
}

/**
 * Writes changes into options, at any depth, and returns the options.
 * @param {any} options
 * @param {any} changes
 */
function merge(options, changes) {
  for (const [key, value] of Object.entries(changes)) {
    options[key] = value && typeof value === "object" && options[key] ? merge(options[key], value) : value;
  }
  return options;
}
