// The widgets "charts", which lays live charts over a picture, and "echarts", for a chart of the user's own.

/** @type {Set<any>} */
const awakeCharts = new Set();

/**
 * Keeps an ECharts instance in host while host is in the page. ECharts holds on to
 * every instance, and Jupyter does not say when an output is cleared.
 * @param {any} echarts
 * @param {HTMLElement} host
 * @param {{width: number, height: number}} size
 * @param {(chart: any) => void} draw
 */
function keepChart(echarts, host, size, draw) {
  const wake = () => {
    for (const chart of awakeCharts) {
      if (chart.getDom().isConnected) continue;
      awakeCharts.delete(chart);
      chart.dispose();
    }
    if (!host.isConnected || echarts.getInstanceByDom(host)) return;
    const chart = echarts.init(host, null, { ...size, devicePixelRatio: sharpness() });
    awakeCharts.add(chart);
    draw(chart);
  };
  wake();
  new IntersectionObserver(wake).observe(host);
  // The wheel and one finger scroll the page. With Ctrl, or in a pinch, they zoom.
  /** @param {WheelEvent | TouchEvent} event */
  const leaveToPage = (event) => {
    const zooms = event instanceof WheelEvent ? event.ctrlKey || event.metaKey : event.touches.length > 1 || "zoomed" in host.dataset;
    if (!zooms) event.stopPropagation();
  };
  host.addEventListener("wheel", leaveToPage, { capture: true, passive: true });
  host.addEventListener("touchmove", leaveToPage, { capture: true, passive: true });
  return () => echarts.getInstanceByDom(host);
}

/**
 * Returns a layer of a fixed size that shrinks with its card, as a picture does.
 * @param {HTMLElement} card
 * @param {{width: number, height: number}} size
 */
function scaledLayer(card, { width, height }) {
  const layer = card.appendChild(element("div", "nnlab-layer"));
  Object.assign(layer.style, { width: `${width}px`, height: `${height}px` });
  Object.assign(card.style, { width: `${width}px`, aspectRatio: `${width} / ${height}` });
  new ResizeObserver(([{ contentRect }]) => {
    layer.style.transform = contentRect.width < width - 0.5 ? `scale(${contentRect.width / width})` : "";
  }).observe(card);
  return layer;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} title
 */
function download(canvas, title) {
  const name = title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "figure";
  Object.assign(element("a", ""), { href: canvas.toDataURL(), download: `${name.slice(0, 60)}.png` }).click();
}

const saveIcon = "M8 2v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11";

/**
 * @param {any} chart
 * @param {number} factor by which the part that shows grows
 */
function zoomBy(chart, factor) {
  const batch = windowsOf(chart).map(({ start, end }, dataZoomIndex) => {
    const span = Math.min(Math.max((end - start) * factor, 0.1), 100);
    const from = Math.min(Math.max((start + end - span) / 2, 0), 100 - span);
    return { dataZoomIndex, start: from, end: from + span };
  });
  chart.dispatchAction({ type: "dataZoom", batch });
}

/**
 * A chart over its picture; see liveChart in package render.
 * @typedef {{box: Rect, covers: Rect[], legend: {name: string, box: Rect}[], options: any}} LiveChart
 *
 * @param {any} echarts
 * @param {LiveChart} live
 * @param {() => void} save
 */
function chartOverPicture(echarts, { box: [, , width, height], covers, legend, options }, save) {
  const host = element("div", "nnlab-plot");
  /** @type {Set<string>} */
  const hidden = new Set();
  // Where the picture has more data than the chart, it shows until the view is changed.
  const refresh = () => {
    const zoomed = "zoomed" in host.dataset;
    host.classList.toggle("nnlab-behind", !!options.nnlab.reduced && !zoomed && hidden.size === 0);
    [zoomOut.disabled, reset.disabled] = [!zoomed, !zoomed];
  };
  /** @type {() => any} */
  let chart;
  const zoomIn = iconButton("Zoom in", "M3 8h10M8 3v10", () => zoomBy(chart(), 0.5), "or Ctrl and the wheel; drag to move");
  const zoomOut = iconButton("Zoom out", "M3 8h10", () => zoomBy(chart(), 2));
  const showAll = () => zoomBy(chart(), 1e9);
  const reset = iconButton("Show all", "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10", showAll, "double-click");
  host.ondblclick = showAll;
  const tools = element("div", "nnlab-tools", zoomIn, zoomOut, reset, iconButton("Save as image", saveIcon, save));
  // The tools just fit between the data and the edge of a picture. A long legend sends them under the axis.
  const [grid, toolsWidth, toolsHeight, margin] = [options.grid[0], 104, 19, 12];
  const right = Number(grid.left) + Number(grid.width);
  const crowded = legend.some(({ box }) => box[0] + box[2] > right - toolsWidth);
  const top = crowded ? height + margin - toolsHeight - 1 : grid.top - toolsHeight;
  Object.assign(tools.style, { top: `${top}px`, right: `${width - right}px` });

  const entries = legend.map(({ name, box }) => {
    const entry = Object.assign(element("button", "nnlab-entry"), {
      type: "button",
      title: "Hide or show",
      ariaLabel: name,
      ariaPressed: "true",
    });
    placeOver(entry, [box[0] - 3, box[1] - 1, box[2] + 6, box[3] + 2], { width, height });
    entry.onclick = () => {
      if (hidden.has(name)) hidden.delete(name);
      else hidden.add(name);
      entry.ariaPressed = String(!hidden.has(name));
      chart().dispatchAction({ type: "legendToggleSelect", name });
      refresh();
    };
    return entry;
  });

  const whiteOut = covers.map(([x, y, width, height]) => ({
    type: "rect",
    z: -1,
    silent: true,
    shape: { x, y, width, height },
    style: { fill: "#fff" },
  }));
  return {
    part: element("div", "nnlab-chart", host, ...entries, tools),
    start() {
      chart = keepChart(echarts, host, { width, height }, (fresh) => {
        const own = { ...structuredClone(options), graphic: whiteOut };
        own.legend.selected = Object.fromEntries([...hidden].map((name) => [name, false]));
        /** @param {boolean} zoomed */
        const onZoom = (zoomed) => {
          host.toggleAttribute("data-zoomed", zoomed);
          refresh();
        };
        drawChart(fresh, own, onZoom);
        onZoom(false);
      });
    },
    /** @param {CanvasRenderingContext2D} to whose origin is at the chart's corner */
    copy(to) {
      if (!host.classList.contains("nnlab-behind")) to.drawImage(chart().renderToCanvas({ pixelRatio: 2 }), 0, 0, width, height);
      to.fillStyle = "#fffb";
      for (const { name, box } of legend) if (hidden.has(name)) to.fillRect(...box);
    },
  };
}

nnlabLive.widget(
  "charts",
  (view, /** @type {{title: string, width: number, height: number, charts: LiveChart[]}} */ data, { assets, still }) => {
    const { src, alt } = /** @type {HTMLImageElement} */ (still.querySelector("img"));
    const picture = Object.assign(element("img", ""), { src, alt });
    const card = view.appendChild(element("div", "nnlab-card", picture));
    const layer = scaledLayer(card, data);
    const save = () => {
      const whole = contextOf(element("canvas", ""), data.width, data.height, 2);
      whole.drawImage(picture, 0, 0, data.width, data.height);
      charts.forEach((chart, i) => {
        whole.setTransform(2, 0, 0, 2, 2 * data.charts[i].box[0], 2 * data.charts[i].box[1]);
        chart.copy(whole);
      });
      download(whole.canvas, data.title);
    };
    const charts = data.charts.map((live) => {
      const chart = chartOverPicture(assets.echarts, live, save);
      placeOver(layer.appendChild(chart.part), live.box, data);
      chart.start();
      return chart;
    });
  },
);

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

nnlabLive.widget("echarts", (view, /** @type {{options: any, width: number, height: number, alt: string}} */ data, { assets }) => {
  const card = view.appendChild(Object.assign(element("div", "nnlab-card"), { role: "img", ariaLabel: data.alt }));
  const host = scaledLayer(card, data).appendChild(element("div", "nnlab-plot"));
  const { width, height } = data;
  keepChart(assets.echarts, host, { width, height }, (chart) => drawChart(chart, withFunctions(data.options, assets.echarts)));
});
