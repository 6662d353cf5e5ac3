// The layers and tracts, at the places that the workspace's own diagram gives them.

/** @param {CanvasRenderingContext2D} pen @param {number[][]} points */
function drawArrow(pen, points) {
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const angle = Math.atan2(y - fromY, x - fromX);
  const back = (/** @type {number} */ turn) => [x - 10 * Math.cos(angle + turn), y - 10 * Math.sin(angle + turn)];
  pen.beginPath();
  pen.moveTo(points[0][0], points[0][1]);
  for (let i = 1; i < points.length - 1; i++) pen.arcTo(points[i][0], points[i][1], points[i + 1][0], points[i + 1][1], 6);
  pen.lineTo(x - 6 * Math.cos(angle), y - 6 * Math.sin(angle));
  pen.stroke();
  pen.fill(new Path2D(`M${x} ${y}L${back(0.45)}L${back(-0.45)}`));
}

/** Sizes a stage to a width and a height. @param {Stage} stage @param {number} room @param {number} tallest */
function sceneOf({ Sheets, Arrows, Labels }, room, tallest) {
  const corners = (Sheets ?? []).flatMap((s) => [s.At, { X: s.At.X + s.Width, Y: s.At.Y + s.Height }]);
  const all = Sheets ? [...corners, ...(Arrows ?? []).flatMap((route) => route.Points)] : [{ X: 0, Y: 0 }];
  const [xs, ys] = [all.map((p) => p.X), all.map((p) => p.Y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [wide, high] = [Math.max(...xs) - left, Math.max(...ys) - top];
  const margin = Labels?.length ? 84 : 2; // for names at the side
  const cell = Math.max(4, Math.floor(Math.min(52, (room - margin - 4) / (wide || 1), tallest / high)));
  const at = (/** @type {Point} */ p) => [Math.round((p.X - left) * cell + margin), Math.round((p.Y - top) * cell + 2)];
  return { cell, margin, at, width: Math.ceil(wide * cell) + margin + 4, height: Math.ceil(high * cell) + (Labels?.length ? 4 : 30) };
}

/** @param {CanvasRenderingContext2D} pen @param {Stage} stage @param {ReturnType<typeof sceneOf>} scene */
function drawArrows(pen, { Arrows }, { at }) {
  Object.assign(pen, { strokeStyle: "#7d858f", fillStyle: "#7d858f", lineWidth: 2 });
  for (const route of Arrows ?? []) drawArrow(pen, route.Points.map(at));
}

/** @param {Bench} bench @returns {Part} */
function stagePart(bench) {
  const arrows = make("canvas", { ariaHidden: "true" });
  const [sheets, names] = [box("sheets"), box("names")];
  const scene = box("scene", arrows, sheets, names);
  const element = box("stage", scene);
  /** @type {ReturnType<typeof sheetCanvas>[]} */
  let canvases = [];
  let room = 0;
  const roomNow = () => Math.max(element.clientWidth - 24, 0); // less its padding
  new ResizeObserver(() => {
    if (room === roomNow()) return;
    room = roomNow();
    requestAnimationFrame(() => show(bench.view));
  }).observe(element);

  /** @param {View} view */
  function show({ Stage }) {
    const [layers, routes, labels] = [Stage.Sheets ?? [], Stage.Arrows ?? [], Stage.Labels ?? []];
    const shapes = layers.map((s) => [s.Name, s.Width, s.Height]);
    refill(sheets, shapes, () => {
      canvases = layers.map((sheet, i) => sheetCanvas(bench, i, sheet));
      return canvases.map((c) => c.canvas);
    });
    scene.hidden = layers.length === 0;
    if (scene.hidden) return;

    room ||= roomNow(); // so that the layers have their size before the first click
    const layout = sceneOf(Stage, room, 400);
    const { cell, margin, at } = layout;
    const place = (/** @type {HTMLElement} */ thing, /** @type {Point} */ p) => {
      Object.assign(thing.style, { left: `${at(p)[0]}px`, top: `${at(p)[1]}px` });
      return thing;
    };

    canvases.forEach(({ canvas, draw }, i) => {
      place(canvas, layers[i].At);
      draw(layers[i], cell);
    });
    refill(names, [shapes, routes, cell, bench.layer], () => {
      drawArrows(penFor(arrows, layout.width, layout.height), Stage, layout);
      return layers.map((s, i) => {
        const name = make("span", { className: labels[i] ? "wb-beside" : "wb-below", title: s.Name }, s.Name);
        name.ariaCurrent = String(layers.length > 1 && i === bench.layer);
        name.style.maxWidth = `${labels[i] ? margin - 12 : (s.Width + 1.4) * cell}px`;
        return place(name, labels[i]?.At ?? { X: s.At.X + s.Width / 2, Y: s.At.Y + s.Height });
      });
    });
  }
  return { element, show };
}
