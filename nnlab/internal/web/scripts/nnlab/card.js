// A card sets the pieces of a picture for the width that it has. Nothing is scaled down
// but the data of a chart: words wrap, panels wrap, and what is still too wide scrolls.

/**
 * See piece in package render.
 * @typedef {object} Piece
 * @property {string} [title]
 * @property {string} [caption]
 * @property {number} width
 * @property {Rect} box
 * @property {Piece[]} [panels]
 * @property {number} [columns]
 * @property {{label?: string, names?: Rect, columns: Rect[], key?: Rect}} [strips]
 * @property {Frame} [frame]
 *
 * @typedef {{src: string, alt: string, width: number, height: number, plan?: Piece}} Picture
 *
 * What a widget puts into a card.
 * @typedef {object} Filling
 * @property {(box: Rect) => HTMLElement} cut shows a part of the picture
 * @property {(frame: Frame) => Fitting} chart
 *
 * @typedef {object} Fitting
 * @property {HTMLElement} part
 * @property {HTMLElement} [legend]
 * @property {number} width that it would like
 * @property {number} snug the width below which it would rather have a row to itself
 * @property {(room: number) => void} fit
 */

// As in card.css.
const panelGap = 20;
const wordPadding = 2;

/** @param {number[]} numbers */
const sumOf = (numbers) => numbers.reduce((sum, n) => sum + n, 0);

/**
 * Shows a part of a picture, which stretches if the element is given another size.
 * @param {Picture} picture
 * @param {Rect} box
 */
function cutOf({ src, width, height }, box) {
  const cut = element("div", "nnlab-cut");
  cut.innerHTML = `<svg viewBox="${box.map(Number).join(" ")}" preserveAspectRatio="none" aria-hidden="true"><image/></svg>`;
  for (const [name, value] of Object.entries({ href: src, width, height })) cut.querySelector("image")?.setAttribute(name, String(value));
  setSize(cut, box[2], box[3]);
  return cut;
}

/**
 * Returns a box that scrolls sideways while its content is wider than its room, and fades out where there is more.
 * @param {HTMLElement} content
 */
function scrollerOf(content) {
  const part = element("div", "nnlab-scroller", content);
  part.onscroll = () => part.toggleAttribute("data-more", part.scrollLeft + part.clientWidth < part.scrollWidth - 2);
  /** @param {boolean} scrolls */
  const allow = (scrolls) => {
    part.toggleAttribute("data-scrolls", scrolls);
    part.toggleAttribute("data-more", scrolls);
    part.scrollLeft = 0;
  };
  return { part, allow };
}

/**
 * @param {Rect} box
 * @param {Filling} filling
 * @returns {Fitting}
 */
function rigidFitting(box, filling) {
  const { part, allow } = scrollerOf(filling.cut(box));
  return { part, width: box[2], snug: box[2], fit: (room) => allow(room < box[2]) };
}

/**
 * Sets the columns of a grid in as few bands as fit, each with the names of the rows.
 * @param {NonNullable<Piece["strips"]>} strips
 * @param {Picture} picture
 * @param {Filling} filling
 * @returns {Fitting}
 */
function stripsFitting({ label, names, columns, key }, picture, filling) {
  const cuts = columns.map((box) => filling.cut(box));
  const bands = element("div", "nnlab-bands");
  const { part: scroller, allow } = scrollerOf(bands);
  const heading = element("div", "nnlab-label", label ?? "");
  /** @param {Rect[]} band */
  const widthOf = (band) => {
    const boxes = names ? [names, ...band] : band;
    return sumOf(boxes.map((box) => box[2])) + 3 * (boxes.length - 1);
  };
  /** @param {number} perBand */
  const widest = (perBand) => Math.max(...chunks(columns, perBand).map(widthOf));
  /** @param {number} room */
  const fit = (room) => {
    let perBand = columns.length;
    for (let count = 2; perBand > 1 && widest(perBand) > room; count++) perBand = Math.ceil(columns.length / count);
    const lead = () => (names ? [cutOf(picture, names)] : []);
    bands.replaceChildren(...chunks(cuts, perBand).map((band) => element("div", "", ...lead(), ...band)));
    Object.assign(heading.style, { paddingLeft: `${names?.[2] ?? 0}px`, maxWidth: `${widest(perBand)}px` });
    allow(widest(perBand) > room);
  };
  const under = key ? [rigidFitting(key, filling)] : [];
  return {
    part: element("div", "nnlab-strips", heading, scroller, ...under.map(({ part }) => part)),
    width: widthOf(columns),
    snug: widthOf(columns),
    fit(room) {
      fit(room);
      under[0]?.fit(room);
    },
  };
}

/**
 * Keeps panels side by side while each has its snug width, and then takes fewer to a row.
 * @param {Fitting[]} panels
 * @param {number} most to a row
 * @returns {Fitting}
 */
function panelsFitting(panels, most) {
  const part = element("div", "nnlab-panels", ...panels.map((panel) => panel.part));
  /** @type {(count: number, measure: "width" | "snug") => number[]} */
  const columnsOf = (count, measure) =>
    Array.from({ length: count }, (_, j) => Math.max(...panels.filter((_, i) => i % count === j).map((panel) => panel[measure])));
  /** @param {number[]} widths */
  const across = (widths) => sumOf(widths) + panelGap * (widths.length - 1);
  /** @param {number} room */
  const fit = (room) => {
    let count = most;
    for (let rows = 2; count > 1 && across(columnsOf(count, "snug")) > room; rows++) count = Math.ceil(most / rows);
    const [snug, full] = [columnsOf(count, "snug"), columnsOf(count, "width")];
    const share = Math.min((room - across(snug)) / Math.max(across(full) - across(snug), 1), 1);
    const widths = count === 1 ? [room] : snug.map((least, j) => Math.floor(least + share * (full[j] - least)));
    part.style.gridTemplateColumns = widths.map((width) => `${width}px`).join(" ");
    for (const [i, panel] of panels.entries()) panel.fit(widths[i % count]);
  };
  return { part, width: across(columnsOf(most, "width")), snug: across(columnsOf(most, "snug")), fit };
}

/**
 * @param {Piece} piece
 * @param {Picture} picture
 * @param {Filling} filling
 * @returns {Fitting}
 */
function pieceFitting({ title = "", caption = "", width, box, panels, columns = 1, strips, frame }, picture, filling) {
  const bodyOf = () => {
    if (frame) return filling.chart(frame);
    if (strips) return stripsFitting(strips, picture, filling);
    if (!panels) return rigidFitting(box, filling);
    const fittings = panels.map((panel) => pieceFitting(panel, picture, filling));
    return panelsFitting(fittings, columns);
  };
  const body = bodyOf();
  const roomForWords = Math.min(width, 150);
  const [heading, note] = [element("div", "nnlab-heading", title), element("div", "nnlab-footnote", caption)];
  return {
    // Always four rows, so that those of panels side by side line up.
    part: element("div", "nnlab-piece", heading, body.legend ?? element("div", ""), body.part, note),
    width: Math.max(width + 2 * wordPadding, body.width),
    snug: Math.max(roomForWords, body.snug),
    fit: body.fit,
  };
}

/**
 * Adds a picture's card to parent. A picture without a plan is one piece.
 * @param {HTMLElement} parent
 * @param {Picture} picture
 * @param {Filling} filling
 */
function addCard(parent, picture, filling) {
  const [edge, narrowEdge] = [10, 4];
  const inside = picture.width - 2 * edge;
  const whole = pieceFitting(picture.plan ?? { width: inside, box: [edge, edge, inside, picture.height - 2 * edge] }, picture, filling);
  const card = Object.assign(element("div", "nnlab-card", whole.part), { role: "group", ariaLabel: picture.alt });
  const fullWidth = Math.ceil(Math.max(picture.width, whole.width + 2 * edge));
  card.style.width = `${fullWidth}px`;
  parent.append(card);
  followWidth(card, fullWidth, (width) => {
    const padding = width < 500 && width < fullWidth ? narrowEdge : edge;
    card.style.padding = `${edge}px ${padding}px`;
    whole.fit(width - 2 * padding);
  });
}
