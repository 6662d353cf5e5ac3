// What charts and the player share. Text only ever enters the page as text.

/** @typedef {[left: number, top: number, width: number, height: number]} Rect */

const typeface = '"Liberation Sans", Arial, Helvetica, sans-serif';

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/**
 * Gives a button its name and an icon, which is a path in a square of 16.
 * @param {HTMLButtonElement} button
 * @param {string} name
 * @param {string} icon
 */
function setIcon(button, name, icon, keys = "") {
  button.innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${icon}"/></svg>`;
  button.title = keys ? `${name} (${keys})` : name;
  button.setAttribute("aria-label", name);
}

/**
 * @param {string} name
 * @param {string} icon
 * @param {() => void} onclick
 */
function iconButton(name, icon, onclick, keys = "") {
  const button = Object.assign(element("button", "nnlab-button"), { type: "button", onclick });
  setIcon(button, name, icon, keys);
  return button;
}

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(box: Rect, by: number) => Rect} */
const grown = ([left, top, width, height], by) => [left - by, top - by, width + 2 * by, height + 2 * by];

/** @param {(HTMLElement | undefined)[]} parts */
const present = (...parts) => parts.filter((part) => part !== undefined);

/** @type {<T>(items: T[], size: number) => T[][]} */
const chunks = (items, size) => Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));

/** @type {(part: HTMLElement, width: number, height: number) => void} */
function setSize(part, width, height) {
  Object.assign(part.style, { width: `${width}px`, height: `${height}px` });
}

/**
 * Places an element at a box of the picture, so that it stretches with its parent.
 * @param {HTMLElement} part
 * @param {Rect} box
 * @param {Rect} parent the box that the parent shows
 */
function placeOver(part, [left, top, width, height], parent) {
  const share = (/** @type {number} */ length, /** @type {number} */ whole) => `${(100 * length) / whole}%`;
  Object.assign(part.style, {
    position: "absolute",
    left: share(left - parent[0], parent[2]),
    top: share(top - parent[1], parent[3]),
    width: share(width, parent[2]),
    height: share(height, parent[3]),
  });
}

/**
 * @param {HTMLElement} part
 * @param {(width: number, height: number) => void} tell called whenever the part shows at a new size
 */
function onResize(part, tell) {
  new ResizeObserver(([{ contentRect }]) => contentRect.width > 0 && tell(contentRect.width, contentRect.height)).observe(part);
}

/**
 * Calls fit with a card's width, now and whenever that changes.
 * @param {HTMLElement} card
 * @param {number} usual the width to assume while the card is out of sight
 * @param {(width: number) => void} fit
 */
function followWidth(card, usual, fit) {
  const follow = () => {
    const width = card.clientWidth || Number(card.dataset.fitted ?? usual);
    if (card.dataset.fitted === String(width)) return;
    card.dataset.fitted = String(width);
    fit(width);
  };
  follow();
  // Fitting changes the card's height, which an observer must not do while it is being told.
  onResize(card, () => requestAnimationFrame(follow));
}

/** The dots to a screen pixel: as many as pictures have, or more for a sharper screen. */
const sharpness = () => Math.max(2, Math.ceil(devicePixelRatio));

/**
 * Sizes a canvas, and returns its context, measuring in screen pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
function contextOf(canvas, width, height, dots = sharpness()) {
  Object.assign(canvas, { width: Math.round(width * dots), height: Math.round(height * dots) });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(dots, dots);
  return context;
}
