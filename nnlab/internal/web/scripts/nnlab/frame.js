// Sets the legend, the labels, the ticks and the colour bar of a chart as text, round data of any size.

/**
 * See frame in package render.
 * @typedef {{label: string, places: number[], texts: string[], named?: boolean}} FrameAxis
 * @typedef {object} Frame
 * @property {number} chart
 * @property {Rect} data
 * @property {number} left
 * @property {number} right
 * @property {[number, number]} least
 * @property {FrameAxis} x
 * @property {FrameAxis} y
 * @property {FrameAxis} [bar]
 * @property {{name: string, box: Rect}[]} [legend]
 * @property {boolean} [worded]
 *
 * Where the data are in a plot of some size.
 * @typedef {{width: number, height: number, data: Rect, slanted?: boolean}} PlotLayout
 */

const tickLine = 15.6; // the height of a line of a tick's text

/** @type {CanvasRenderingContext2D | undefined} */
let measurer;

/**
 * The width of the longest line.
 * @param {string} text
 * @param {number} size
 */
function textWidth(text, size) {
  measurer ??= contextOf(element("canvas", ""), 1, 1, 1);
  const context = Object.assign(measurer, { font: `${size}px ${typeface}` });
  return Math.max(...text.split("\n").map((line) => context.measureText(line).width));
}

/**
 * @param {FrameAxis} axis
 * @param {"x" | "y" | "bar"} side
 */
function tickRow({ places, texts }, side) {
  const ticks = texts.map((text, i) => {
    const tick = element("div", "", element("span", "", text));
    tick.style[side === "x" ? "left" : "bottom"] = `${100 * places[i]}%`;
    return tick;
  });
  const sizes = texts.map((text) => (side === "x" ? textWidth(text, 12) + 4 : 13));
  const all = texts.map((_, i) => i);
  /** @type {(shown: number[], length: number) => boolean} */
  const touch = (shown, length) =>
    shown.slice(1).some((i, n) => Math.abs(places[i] - places[shown[n]]) * length < (sizes[i] + sizes[shown[n]]) / 2);
  return {
    part: element("div", `nnlab-ticks nnlab-${side}`, ...ticks),
    touch: (/** @type {number} */ length) => touch(all, length),
    /**
     * Shows every tick, or every second, third and so on, counted from 0 if the axis has it.
     * @param {number} length of the axis
     */
    thin(length) {
      const origin = Math.max(texts.map(Number).indexOf(0), 0);
      let shown = all;
      for (let step = 2; touch(shown, length); step++) shown = all.filter((i) => (i - origin) % step === 0);
      for (const [i, tick] of ticks.entries()) tick.hidden = !shown.includes(i);
    },
  };
}

/**
 * Copies a part of an image to a canvas of another size. Each dot is the mean of all
 * that it stands for, whereas a browser would skip some, and with them whole spikes.
 * @param {CanvasImageSource} image
 * @param {Rect} part
 * @param {HTMLCanvasElement} canvas
 */
function drawSqueezed(image, [left, top, width, height], canvas) {
  const to = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** @param {number} ratio */
  const shifts = (ratio) => Array.from({ length: Math.ceil(ratio) }, (_, i) => ratio * ((i + 0.5) / Math.ceil(ratio) - 0.5));
  let copies = 0;
  for (const across of shifts(width / canvas.width)) {
    for (const down of shifts(height / canvas.height)) {
      copies++;
      to.globalAlpha = 1 / copies;
      to.drawImage(image, left + across, top + down, width, height, 0, 0, canvas.width, canvas.height);
    }
  }
}

/**
 * The picture of a chart's data and the lines round them, which shrinks with them.
 * @param {Picture} picture
 * @param {Frame} frame
 */
function dataCutOf(picture, { data }) {
  const box = grown(data, 1);
  const cut = cutOf(picture, box);
  placeOver(cut, box, data);
  const squeezed = cut.appendChild(element("canvas", ""));
  placeOver(squeezed, box, box);
  const image = Object.assign(new Image(), { src: picture.src });
  onResize(cut, async (width, height) => {
    await image.decode();
    contextOf(squeezed, width, height, devicePixelRatio); // which also clears it
    const dots = image.naturalWidth / picture.width;
    if (width < box[2] - 1) drawSqueezed(image, [dots * box[0], dots * box[1], dots * box[2], dots * box[3]], squeezed);
  });
  return cut;
}

/**
 * @param {Picture} picture
 * @param {Frame} frame
 * @param {object} inside
 * @param {HTMLElement} [inside.cut] the picture of the data, if that is what shows
 * @param {HTMLElement} [inside.plot] to lie over the data and their ticks
 * @param {HTMLElement} [inside.tools]
 * @param {(name: string) => HTMLElement} [inside.entry] makes an entry of the legend
 * @param {(layout: PlotLayout) => void} [inside.place]
 * @returns {Fitting}
 */
function frameFitting(picture, frame, { cut, plot, tools, entry = () => element("span", "nnlab-entry"), place }) {
  const { x, y, bar } = frame;
  const [dataLeft, dataTop, fullWidth, fullHeight] = frame.data;
  const [leastWidth, leastHeight] = cut && frame.worded ? [fullWidth, fullHeight] : frame.least;
  const [xTicks, yTicks, barTicks] = [tickRow(x, "x"), tickRow(y, "y"), bar && tickRow(bar, "bar")];
  const data = element("div", "nnlab-data", ...present(cut, xTicks.part, yTicks.part));
  const yLabel = element("div", "nnlab-upright", y.label);
  const barLabel = element("div", "nnlab-upright", bar?.label ?? "");
  if (barTicks) {
    const colors = cutOf(picture, [dataLeft + fullWidth + 13, dataTop - 1, 14, fullHeight + 2]);
    colors.style.height = "";
    data.append(element("div", "nnlab-colors", colors, barTicks.part));
  }
  const body = element("div", "nnlab-frame", data, yLabel, barLabel, ...present(plot));
  const scroller = scrollerOf(body);
  const indent = element("div", "nnlab-indent");
  const foot = element("div", "nnlab-foot", indent, element("div", "nnlab-label", x.label), ...present(tools));
  const legend = element("div", "nnlab-legend");
  for (const { name, box } of frame.legend ?? []) legend.appendChild(entry(name)).append(cutOf(picture, box), element("span", "", name));

  const slantReach = x.texts.map((text) => Math.SQRT1_2 * (textWidth(text.replaceAll("\n", " "), 12) + tickLine));
  const levelHeight = tickLine * Math.max(1, ...x.texts.map((text) => text.split("\n").length));
  const uprightLength = textWidth(`${y.label}\n${bar?.label ?? ""}`, 13);
  /** @type {(room: number, left: number) => number} */
  const widthIn = (room, left) => clamp(Math.floor(room - left - frame.right), leastWidth, fullWidth);

  /** @param {number} room */
  function fit(room) {
    const slanted = !!x.named && xTicks.touch(widthIn(room, frame.left));
    const overhangs = slanted ? slantReach.map((reach, i) => reach - x.places[i] * widthIn(room, frame.left)) : [];
    const left = Math.ceil(Math.max(frame.left, ...overhangs));
    const width = widthIn(room, left);
    const height = width === fullWidth ? fullHeight : Math.max(Math.round((fullHeight * width) / fullWidth), leastHeight);
    const top = Math.ceil(Math.max(8, (uprightLength - height) / 2));
    const bottom = Math.ceil(Math.max(top, 7 + (slanted ? Math.max(...slantReach) : levelHeight)));
    const [outerWidth, outerHeight] = [left + width + frame.right, top + height + bottom];

    setSize(body, outerWidth, outerHeight);
    setSize(data, width, height);
    Object.assign(data.style, { left: `${left}px`, top: `${top}px` });
    Object.assign(yLabel.style, { left: "0", height: `${height + 2 * top}px` });
    Object.assign(barLabel.style, { right: "0", height: `${height + 2 * top}px` });
    xTicks.part.toggleAttribute("data-slanted", slanted);
    if (!x.named) xTicks.thin(width);
    yTicks.thin(height);
    barTicks?.thin(height);
    scroller.allow(outerWidth > room + 1);
    const shown = Math.min(outerWidth, room);
    foot.style.maxWidth = `${Math.max(shown, textWidth(x.label, 13) + (tools ? 104 : 0))}px`;
    indent.style.flexBasis = `${Math.max((left + shown - frame.right - textWidth(x.label, 13)) / 2, 0)}px`;
    legend.style.paddingLeft = shown < 400 ? "0" : `${left - 4}px`;
    place?.({ width: outerWidth, height: outerHeight, data: [left, top, width, height], slanted });
  }
  const gutters = frame.left + frame.right;
  const comfortable = bar ? 130 : 200;
  return {
    part: element("div", "nnlab-chart", scroller.part, foot),
    legend,
    width: Math.ceil(gutters + fullWidth),
    snug: Math.ceil(gutters + clamp(comfortable, leastWidth, fullWidth)),
    fit,
  };
}
