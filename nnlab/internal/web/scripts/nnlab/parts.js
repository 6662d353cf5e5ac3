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

/**
 * Places an element over a picture, so that it shrinks with it.
 * @param {HTMLElement} part
 * @param {Rect} box
 * @param {{width: number, height: number}} picture
 */
function placeOver(part, [left, top, width, height], picture) {
  const share = (/** @type {number} */ length, /** @type {number} */ whole) => `${(100 * length) / whole}%`;
  Object.assign(part.style, {
    position: "absolute",
    left: share(left, picture.width),
    top: share(top, picture.height),
    width: share(width, picture.width),
    height: share(height, picture.height),
  });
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
