// The widgets "picture", which fits a figure to the screen and brings its charts to life, and "echarts", for a chart of the user's own.

/**
 * See liveChart in package render.
 * @typedef {{box: Rect, covers: Rect[], legend: {name: string, box: Rect}[], options: any}} LiveChart
 * @typedef {{title: string, width: number, height: number, plan?: Piece, charts: LiveChart[]}} LiveFigure
 */

/** @type {Set<any>} */
const awakeCharts = new Set();

/**
 * Keeps an ECharts instance in host while host is in the page. ECharts holds on to
 * every instance, and Jupyter does not say when an output is cleared.
 * @param {any} echarts
 * @param {HTMLElement} host
 * @param {(chart: any) => void} draw
 * @returns {(width: number, height: number) => void} gives the chart its size, and so starts it
 */
function keepChart(echarts, host, draw) {
  /** @type {{width: number, height: number} | undefined} */
  let size;
  const wake = () => {
    for (const chart of awakeCharts) {
      if (chart.getDom().isConnected) continue;
      awakeCharts.delete(chart);
      chart.dispose();
    }
    if (!size || !host.isConnected || echarts.getInstanceByDom(host)) return;
    const chart = echarts.init(host, null, { ...size, devicePixelRatio: sharpness() });
    awakeCharts.add(chart);
    draw(chart);
  };
  new IntersectionObserver(wake).observe(host);
  // The wheel and one finger scroll the page. With Ctrl, or in a pinch, they zoom.
  /** @param {WheelEvent | TouchEvent} event */
  const leaveToPage = (event) => {
    const zooms = event instanceof WheelEvent ? event.ctrlKey || event.metaKey : event.touches.length > 1 || "zoomed" in host.dataset;
    if (!zooms) event.stopPropagation();
  };
  host.addEventListener("wheel", leaveToPage, { capture: true, passive: true });
  host.addEventListener("touchmove", leaveToPage, { capture: true, passive: true });
  return (width, height) => {
    size = { width, height };
    setSize(host, width, height);
    echarts.getInstanceByDom(host)?.resize(size);
    wake();
  };
}

/**
 * Where the picture has more data than the chart, it shows until the view is changed.
 * @param {Zoom} zoom
 */
const showsPicture = (zoom) => !!zoom.options.nnlab.reduced && !zoom.zoomed && zoom.hidden.size === 0;

/**
 * A chart's options, for drawing it over its place in the picture.
 * @param {LiveChart} live
 */
function overPicture({ covers, options }) {
  const whiteOut = (/** @type {Rect} */ [x, y, width, height]) => ({
    type: "rect",
    z: -1,
    silent: true,
    shape: { x, y, width, height },
    style: { fill: "#fff" },
  });
  return { ...options, graphic: covers.map(whiteOut) };
}

/**
 * Saves the whole picture, at its full size, with each chart as it is zoomed now.
 * @param {any} echarts
 * @param {Picture & LiveFigure} figure
 * @param {Zoom[]} zooms by chart
 * @param {HTMLImageElement} image
 */
function saveFigure(echarts, { title, width, height, charts }, zooms, image) {
  const whole = contextOf(element("canvas", ""), width, height, 2);
  whole.drawImage(image, 0, 0, width, height);
  for (const [i, live] of charts.entries()) {
    if (!zooms[i].zoomed && zooms[i].hidden.size === 0) continue;
    const [left, top, width, height] = live.box;
    const chart = echarts.init(element("div", ""), null, { width, height });
    drawChart(chart, overPicture(live), zooms[i]);
    whole.drawImage(chart.renderToCanvas({ pixelRatio: 2 }), left, top, width, height);
    chart.dispose();
    whole.fillStyle = "#fffb";
    for (const { name, box } of live.legend) if (zooms[i].hidden.has(name)) whole.fillRect(left + box[0], top + box[1], box[2], box[3]);
  }
  const name = title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "figure";
  Object.assign(element("a", ""), { href: whole.canvas.toDataURL(), download: `${name.slice(0, 60)}.png` }).click();
}

/**
 * One of a figure's charts, with its tools and the entries of its legend.
 * @param {any} echarts
 * @param {any} options
 * @param {Zoom} zoom
 * @param {() => void} save
 */
function livePlot(echarts, options, zoom, save) {
  const plot = element("div", "nnlab-plot");
  /** @type {PlotLayout | undefined} */
  let layout;
  let update = () => {};
  const resize = keepChart(echarts, plot, (chart) => {
    update = drawChart(chart, options, zoom, () => layout);
  });
  const showAll = () => zoom.moveTo(wholeSpan, wholeSpan);
  const zoomIn = iconButton("Zoom in", "M3 8h10M8 3v10", () => zoom.scale(0.5), "or Ctrl and the wheel; drag to move");
  const zoomOut = iconButton("Zoom out", "M3 8h10", () => zoom.scale(2));
  const reset = iconButton("Show all", "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10", showAll, "double-click");
  const saver = iconButton("Save as image", "M8 2v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11", save);
  plot.ondblclick = showAll;
  zoom.onchange = () => {
    plot.toggleAttribute("data-zoomed", zoom.zoomed);
    plot.classList.toggle("nnlab-behind", showsPicture(zoom));
    zoomOut.disabled = !zoom.zoomed;
    reset.disabled = !zoom.zoomed;
    update();
  };
  zoom.onchange();
  return {
    plot,
    resize,
    tools: element("div", "nnlab-tools", zoomIn, zoomOut, reset, saver),
    /** @param {string} name */
    entry(name) {
      const entry = element("button", "nnlab-entry");
      Object.assign(entry, { type: "button", title: "Hide or show", ariaLabel: name, ariaPressed: "true" });
      entry.onclick = () => {
        zoom.toggle(name);
        entry.ariaPressed = String(!zoom.hidden.has(name));
      };
      return entry;
    },
    /** @param {PlotLayout} wanted */
    place(wanted) {
      if (JSON.stringify(wanted) === JSON.stringify(layout)) return;
      layout = wanted;
      update();
      resize(wanted.width, wanted.height);
    },
  };
}

/** @type {NnlabWidget} */
function pictureWidget(view, /** @type {LiveFigure} */ data, { assets: { echarts }, still }) {
  const image = /** @type {HTMLImageElement} */ (still.querySelector("img"));
  const figure = { ...data, src: image.src, alt: image.alt };
  /** @type {Zoom[]} */
  const zooms = [];
  for (const { options } of data.charts) new Zoom(options, zooms);
  const save = () => saveFigure(echarts, figure, zooms, image);

  /** @param {Frame} frame */
  const chart = (frame) => {
    const { options } = data.charts[frame.chart];
    const cut = options.nnlab.reduced ? dataCutOf(figure, frame) : undefined;
    return frameFitting(figure, frame, { cut, ...livePlot(echarts, options, zooms[frame.chart], save) });
  };
  /**
   * Without a plan, charts lie over their places in the one piece.
   * @param {Rect} box
   */
  const cutWithCharts = (box) => {
    const cut = cutOf(figure, box);
    for (const [i, live] of data.charts.entries()) {
      const { plot, resize, tools, entry } = livePlot(echarts, overPicture(live), zooms[i], save);
      const part = cut.appendChild(element("div", "nnlab-chart nnlab-over", plot, tools));
      placeOver(part, live.box, box);
      for (const { name, box } of live.legend) placeOver(part.appendChild(entry(name)), box, [0, 0, live.box[2], live.box[3]]);
      resize(live.box[2], live.box[3]);
    }
    return cut;
  };
  addCard(view, figure, { chart, cut: data.plan ? (box) => cutOf(figure, box) : cutWithCharts });
}

nnlabLive.widget("picture", pictureWidget);
nnlabLive.widget("charts", pictureWidget); // the name in saved outputs that have no plan

/**
 * Copies options, and makes functions of those that go-echarts' FuncOpts has marked.
 * Names, titles and data are never code.
 * @param {any} options
 * @param {any} echarts
 */
function withFunctions(options, echarts) {
  const mayBeCode = /^(formatter|valueFormatter|labelFormatter|renderItem|symbolSize|color|position|animation\w+)$/;
  return JSON.parse(JSON.stringify(options), (key, value) => {
    const code = mayBeCode.test(key) && typeof value === "string" && /^__f__(.*)__f__$/s.exec(value);
    return code ? new Function("echarts", `return ${code[1]}`)(echarts) : value;
  });
}

nnlabLive.widget("echarts", (view, /** @type {{options: any, width: number, height: number, alt: string}} */ data, { assets, still }) => {
  const host = element("div", "nnlab-plot");
  const scroller = scrollerOf(host);
  const card = view.appendChild(Object.assign(element("div", "nnlab-card", scroller.part), { role: "img", ariaLabel: data.alt }));
  card.style.width = `${data.width}px`;
  const options = withFunctions(data.options, assets.echarts);
  const zoom = options.nnlab && new Zoom(options, []);
  const resize = keepChart(assets.echarts, host, (chart) => {
    if (zoom) zoom.onchange = drawChart(chart, options, zoom);
    else chart.setOption(options);
  });
  // A chart that began as one of nnlab's has its parts at fixed places. ECharts lays out any other.
  const leastWidth = zoom ? data.width : Math.min(data.width, 320);
  followWidth(card, data.width, (room) => {
    scroller.allow(room < leastWidth);
    resize(Math.max(room, leastWidth), data.height);
  });
  const drawAtOnce = (/** @type {any} */ chart) => {
    const atOnce = { ...options, animation: false };
    if (zoom) drawChart(chart, atOnce, new Zoom(options, []));
    else chart.setOption(atOnce);
  };
  setTimeout(() => keepStill(still, data, assets.echarts, drawAtOnce)); // so that its failure leaves the chart alive
});
