// Making elements. Text only ever goes in as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties).append(...children);
  return element;
}

/** @param {string} name @param {(Node | string)[]} children */
const box = (name, ...children) => make("div", { className: `wb-${name}` }, ...children);

/** @param {string} text @param {string} hint @param {() => void} onclick */
function button(text, hint, onclick, key = "") {
  const title = key ? `${hint} (key ${key.toUpperCase()})` : hint;
  return make("button", { type: "button", title, onclick, ariaKeyShortcuts: key || null }, text);
}

/** @param {string} ariaLabel @param {string} value */
const numberInput = (ariaLabel, value) => make("input", { className: "wb-number", inputMode: "decimal", ariaLabel, value });

/** @param {string[]} names */
const options = (names) => names.map((name) => make("option", {}, name));

/** @param {(Node | string)[]} children */
const label = (...children) => make("label", {}, ...children);

/** @param {Element} element @param {string} text */
function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const builtFrom = new WeakMap();

/**
 * Fills an element again if its data has changed. The keyboard stays in the workbench.
 * @param {HTMLElement} element @param {unknown} data @param {() => (Node | string)[]} build
 */
function refill(element, data, build) {
  const text = JSON.stringify([data]);
  if (builtFrom.get(element) === text) return;
  builtFrom.set(element, text);
  const controls = () => [.../** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll("button, input, select, [tabindex]"))];
  const focused = controls().indexOf(/** @type {HTMLElement} */ (document.activeElement));
  element.replaceChildren(...build());
  if (focused >= 0) (controls()[focused] ?? element.closest(".nnlab-workbench"))?.focus({ preventScroll: true });
}

/** Sizes a canvas in CSS pixels, sharp on any screen. @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
function penFor(canvas, width, height, zoom = Math.ceil(devicePixelRatio)) {
  if (canvas.width !== width * zoom || canvas.height !== height * zoom)
    Object.assign(canvas, { width: width * zoom, height: height * zoom });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(zoom, 0, 0, zoom, 0, 0);
  pen.clearRect(0, 0, width, height);
  return pen;
}
