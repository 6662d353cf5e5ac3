// The widget "player": the controls, and the words about each step. reel.js draws.

/** @type {WeakMap<Element, (event: KeyboardEvent) => void>} */
const playerKeys = new WeakMap();

// JupyterLab listens at the document, so a player takes its own few keys before that.
// Nor does a letter reach it from any figure, since X would cut the cell.
addEventListener(
  "keydown",
  (event) => {
    const player = event.target instanceof Element && event.target.closest(".nnlab-player");
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key?.length === 1 && event.target instanceof Element && event.target.closest(".nnlab-player, .nnlab-card"))
      event.stopPropagation();
    if (player && !event.shiftKey) playerKeys.get(player)?.(event);
  },
  true,
);

const playerIcons = {
  first: "M3.5 3v10M12.5 3.5L6.5 8l6 4.5z",
  back: "M10.5 3L5.5 8l5 5",
  play: "M4.5 2.8L13 8l-8.5 5.2z",
  pause: "M4.5 3h1.5v10H4.5zM10 3h1.5v10H10z",
  forward: "M5.5 3l5 5-5 5",
  change: "M3 3l5 5-5 5M8.5 3l5 5-5 5",
  last: "M12.5 3v10M3.5 3.5l6 4.5-6 4.5z",
};

/**
 * Returns a list of the facts and a function that fills it in. Each fact keeps room
 * for its longest value, so nothing shifts from step to step.
 * @param {Reel} reel
 */
function factList({ unit, facts, steps }) {
  const last = steps.length - 1;
  const names = [unit, ...facts];
  /** @param {number} n */
  const textsAt = (n) => [`${steps[n].at ?? n} of ${steps[last].at ?? last}`, ...facts.map((_, i) => steps[n].facts?.[i] || "–")];
  const all = steps.map((_, n) => textsAt(n));
  const values = names.map((_, i) => {
    const value = element("dd", "");
    value.dataset.longest = all.reduce((longest, texts) => (texts[i].length > longest.length ? texts[i] : longest), "");
    return value;
  });
  const note = element("div", "nnlab-note");
  note.dataset.longest = steps.reduce((longest, { note = "" }) => (note.length > longest.length ? note : longest), "");
  const list = element("dl", "nnlab-facts", ...names.map((name, i) => element("div", "", element("dt", "", name), values[i])));
  /** @param {number} n */
  const fill = (n) => {
    for (const [i, value] of values.entries()) value.replaceChildren(element("span", "", all[n][i]));
    note.replaceChildren(element("span", "", steps[n].note ?? ""));
    return [...names.map((name, i) => `${name} ${all[n][i]}`), steps[n].note].filter(Boolean).join(", ");
  };
  return { part: element("div", "nnlab-words", list, ...(note.dataset.longest ? [note] : [])), fill };
}

/**
 * Marks a step's row in the table under the player, and scrolls only the table to it.
 * @param {HTMLTableRowElement[]} rows
 * @param {number} step
 */
function markRow(rows, step) {
  for (const [n, row] of rows.entries()) row.classList.toggle("nnlab-current", n === step);
  const scroller = rows[step]?.closest("table")?.parentElement;
  if (!scroller) return;
  const [row, shown] = [rows[step].getBoundingClientRect(), scroller.getBoundingClientRect()];
  scroller.scrollTop += step === 0 ? -scroller.scrollTop : Math.max(row.bottom - shown.bottom, 0) + Math.min(row.top - shown.top, 0);
}

nnlabLive.widget("player", (view, /** @type {Reel} */ reel) => {
  const last = reel.steps.length - 1;
  const rows = reel.table ? [...(view.parentElement?.nextElementSibling?.querySelector("tbody")?.rows ?? [])] : [];
  const scene = sceneOf(reel, (n) => stepTo(n));
  const facts = factList(reel);
  let now = 0;
  let frame = 0; // of the animation, while it plays

  /** @param {number} n */
  function show(n) {
    now = clamp(n, 0, last);
    for (const draw of scene.drawers) draw(now);
    slider.valueAsNumber = now;
    slider.ariaValueText = facts.fill(now);
    player.dataset.step = String(now);
    for (const button of backwards) button.ariaDisabled = String(now === 0);
    for (const button of forwards) button.ariaDisabled = String(now === last);
    markRow(rows, now);
  }
  function pause() {
    cancelAnimationFrame(frame);
    frame = 0;
    setIcon(play, "Play", playerIcons.play, "Space");
    facts.part.ariaLive = "polite";
  }
  /** @param {number} n */
  function stepTo(n) {
    pause();
    show(n);
  }
  function playOrPause() {
    if (frame) return pause();
    if (now === last) show(0);
    setIcon(play, "Pause", playerIcons.pause, "Space");
    facts.part.ariaLive = "off";
    const usualSeconds = 10;
    const stepsPerSecond = Math.max(last / usualSeconds, 1.5);
    let [position, before] = [now, performance.now()];
    const tick = () => {
      const time = performance.now();
      position += (Math.min(time - before, 250) / 1000) * stepsPerSecond * Number(speed.value);
      before = time;
      if (Math.floor(position) > now) show(Math.floor(position));
      if (now === last || !player.isConnected) pause();
      else frame = requestAnimationFrame(tick);
    };
    frame = requestAnimationFrame(tick);
  }

  const changes = (/** @type {ReelStep} */ step) => step.cells || step.layers;
  const tenth = Math.ceil(last / 10);
  const moves = {
    first: () => stepTo(0),
    back: () => stepTo(now - 1),
    forward: () => stepTo(now + 1),
    change: () => stepTo(reel.steps.findIndex((step, n) => n === last || (n > now && changes(step)))),
    last: () => stepTo(last),
  };
  /** @type {Record<string, () => void>} */
  const keys = {
    Enter: moves.forward,
    ArrowRight: moves.forward,
    ArrowLeft: moves.back,
    Backspace: moves.back,
    " ": playOrPause,
    n: moves.change,
    Home: moves.first,
    End: moves.last,
    PageDown: () => stepTo(now + tenth),
    PageUp: () => stepTo(now - tenth),
  };
  const backwards = [
    iconButton("First step", playerIcons.first, moves.first, "Home"),
    iconButton("Back", playerIcons.back, moves.back, "←"),
  ];
  const play = iconButton("Play", playerIcons.play, playOrPause);
  const mostlyQuiet = reel.steps.filter(changes).length < last / 2;
  const forwards = [
    iconButton("Forward", playerIcons.forward, moves.forward, "Enter or →"),
    ...(mostlyQuiet ? [iconButton("Next change", playerIcons.change, moves.change, "N")] : []),
    iconButton("Last step", playerIcons.last, moves.last, "End"),
  ];
  play.classList.add("nnlab-play");
  const slider = Object.assign(element("input", ""), { type: "range", min: "0", max: String(last), ariaLabel: reel.unit });
  slider.oninput = () => stepTo(slider.valueAsNumber);
  const speeds = Object.entries({ "⅛×": 0.125, "½×": 0.5, "1×": 1, "2×": 2, "4×": 4 });
  const speed = element("select", "", ...speeds.map(([name, factor]) => new Option(name, String(factor), false, factor === 1)));
  speed.ariaLabel = speed.title = "Speed";

  const words = (/** @type {string} */ kind, /** @type {string} */ text) => (text ? [element("div", kind, text)] : []);
  const controls = element("div", "nnlab-controls", element("span", "", ...backwards, play, ...forwards), slider, speed);
  const player = element("div", "nnlab-player", ...words("nnlab-title", reel.title), scene.part, facts.part, controls);
  player.append(...words("nnlab-caption", reel.caption));
  Object.assign(player, { tabIndex: 0, role: "group", ariaLabel: "Step player. Enter steps, Space plays." });
  // After a click Enter steps, whichever button was clicked.
  player.onclick = (event) => {
    if (event.detail && !speed.contains(/** @type {Node} */ (event.target))) player.focus({ preventScroll: true });
  };
  playerKeys.set(player, (event) => {
    if (!keys[event.key] && (event.target === player || !event.key.startsWith("Arrow"))) return;
    event.stopPropagation();
    const pressesButton = event.target instanceof HTMLButtonElement && ["Enter", " "].includes(event.key);
    if (pressesButton || event.target === speed || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  });
  view.append(player);
  stepTo(reel.atEnd ? last : 0);
});
