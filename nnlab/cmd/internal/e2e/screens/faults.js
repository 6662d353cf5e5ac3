// Finds what cannot be read, pressed or reached in the outputs of a page.

/** @param {Element} output */
async function dataOf(output) {
  const data = JSON.parse(output.querySelector(":scope > script")?.textContent ?? "");
  if (!data.deflated) return data;
  const bytes = Uint8Array.from(atob(data.deflated), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"))).json();
}

/**
 * @param {Element} output
 * @param {string} selector
 */
const shownIn = (output, selector) => [...output.querySelectorAll(selector)].filter((part) => part.checkVisibility());

/**
 * Whether an output's widgets have started, and have fitted themselves to their width.
 * @param {Element} output
 */
function isSettled(output) {
  const fitted = (/** @type {Element} */ card) => card.getAttribute("data-fitted") === String(card.clientWidth);
  return !output.querySelector("[data-nnlab-widget]:not([data-nnlab-ready])") && shownIn(output, ".nnlab-card").every(fitted);
}

/** @param {Element} output */
function* smallParts(output) {
  for (const part of shownIn(output, "*")) {
    const hasText = [...part.childNodes].some((node) => node instanceof Text && node.data.trim());
    if (hasText && Number.parseFloat(getComputedStyle(part).fontSize) < 11) yield `small text: ${part.textContent}`;
  }
  for (const control of shownIn(output, "button, select, input")) {
    const { width, height } = control.getBoundingClientRect();
    if (Math.min(width, height) < 23.9) yield `a control of ${width} × ${height}: ${control.ariaLabel}`;
  }
  // The usual notes in a picture have type of 11.5 px.
  for (const image of shownIn(output, "img[width]")) {
    if (image.getBoundingClientRect().width < (Number(image.getAttribute("width")) * 11) / 11.5) yield "a picture is scaled down";
  }
  for (const cut of shownIn(output, ":not(.nnlab-data, .nnlab-colors) > .nnlab-cut > svg")) {
    if (cut.getBoundingClientRect().width < /** @type {SVGSVGElement} */ (cut).viewBox.baseVal.width - 0.1) yield "a cut is scaled down";
  }
}

/** @param {Element} output */
function* hiddenParts(output) {
  const edge = output.getBoundingClientRect().right;
  for (const part of shownIn(output, ".nnlab-view :is(.nnlab-card, .nnlab-cut, .nnlab-frame, span, button, select, .nnlab-label)")) {
    const limit = Math.min(edge, part.parentElement?.closest(".nnlab-card")?.getBoundingClientRect().right ?? edge);
    if (part.getBoundingClientRect().right > limit + 1 && !part.closest("[data-scrolls]")) yield `cut off: ${part.outerHTML.slice(0, 80)}`;
  }
  for (const axis of shownIn(output, ".nnlab-x:not([data-slanted])")) {
    const boxes = shownIn(axis, "span").map((tick) => tick.getBoundingClientRect());
    boxes.sort((a, b) => a.left - b.left);
    if (boxes.some((box, i) => i > 0 && box.left < boxes[i - 1].right)) yield `ticks run together: ${axis.textContent}`;
  }
}

/**
 * Lists the points of a chart's data at which its canvas has no ink.
 * @param {Element} frame
 * @param {any} options
 */
function vanishedPoints(frame, options) {
  const canvas = /** @type {HTMLCanvasElement} */ (frame.querySelector(".nnlab-plot canvas"));
  const [shown, area] = [canvas, frame.querySelector(".nnlab-data") ?? frame].map((part) => part.getBoundingClientRect());
  const dots = canvas.width / shown.width;
  if (dots > 2.01) return ["all"]; // a browser drops dots when it shrinks a canvas further
  const { data: colors, width } = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")).getImageData(
    0,
    0,
    canvas.width,
    canvas.height,
  );
  /** @type {(axis: any, value: number) => number} */
  const place = ({ type, min, max, inverse }, value) => {
    const scaled = type === "log" ? Math.log : Number;
    const share = (scaled(value) - scaled(min)) / (scaled(max) - scaled(min));
    return inverse ? 1 - share : share;
  };
  /** @param {number} at */
  const inked = (at) => colors[4 * at + 3] > 20 && Math.min(...colors.slice(4 * at, 4 * at + 3)) < 200;
  // ECharts leaves out a corner of a line that is within 2 pixels of the one before.
  const steps = [0, -1, 1, -2, 2, -4, 4];
  const nearby = steps.flatMap((down) => steps.map((across) => down * width + across));
  const vanished = [];
  for (const { id, type, data = [] } of options.series ?? []) {
    const { role, dashes } = options.nnlab.series[id];
    if (role !== "data" || type === "bar" || dashes) continue;
    for (const [x, y] of data) {
      const [across, up] = [place(options.xAxis[0], x), place(options.yAxis[0], y)];
      if (!(across >= 0 && across <= 1 && up >= 0 && up <= 1)) continue;
      const column = Math.round(dots * (area.left - shown.left + across * area.width));
      const row = Math.round(dots * (area.bottom - shown.top - up * area.height));
      if (!nearby.some((offset) => inked(row * width + column + offset))) vanished.push(`(${x}, ${y})`);
    }
  }
  return vanished;
}

/** @param {Element} output */
async function* lostData(output) {
  /** @type {(piece: any) => number[]} */
  const chartsIn = ({ frame, panels = [] }) => (frame ? [frame.chart] : panels.flatMap(chartsIn));
  if (output.querySelector('[data-nnlab-widget="charts"]')) yield "the output was saved by an earlier nnlab: run the notebook again";
  for (const widget of output.querySelectorAll('[data-nnlab-widget="picture"]')) {
    const { plan, charts } = await dataOf(widget);
    const frames = shownIn(widget, ".nnlab-frame");
    for (const [n, chart] of chartsIn(plan).entries()) {
      const vanished = vanishedPoints(frames[n], charts[chart].options);
      if (vanished.length) yield `points of chart ${chart + 1} do not show: ${vanished.slice(0, 5).join(" ")}`;
    }
  }
}

/** @param {Element} output */
async function faultsOf(output) {
  const frame = () => new Promise(requestAnimationFrame);
  while (!isSettled(output)) await frame();
  const faults = [...smallParts(output), ...hiddenParts(output)];
  for await (const fault of lostData(output)) faults.push(fault);
  const name = output.querySelector("img")?.alt ?? output.textContent ?? "";
  return [...new Set(faults)].map((fault) => `“${name.slice(0, 60)}”: ${fault}`);
}

/** @param {NodeListOf<Element>} outputs */
async function faultsOfAll(outputs) {
  outputs[0].scrollIntoView({ behavior: "instant" }); // JupyterLab lays out only the cells in sight
  const faults = [];
  for (const output of outputs) {
    if (output.querySelector("img, canvas") && !output.querySelector('[data-nnlab-widget="workbench"]'))
      faults.push(...(await faultsOf(output)));
  }
  return faults;
}
