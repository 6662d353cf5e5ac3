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

/** @param {Bench} bench @returns {Part} */
function stagePart(bench) {
  const arrows = make("canvas", { ariaHidden: "true" });
  const [sheets, names] = [box("sheets"), box("names")];
  const scene = box("scene", arrows, sheets, names);
  const element = box("stage", scene);
  /** @type {ReturnType<typeof sheetCanvas>[]} */
  let canvases = [];
  let room = 0;
  new ResizeObserver(([{ contentRect }]) => {
    if (room === contentRect.width) return;
    room = contentRect.width;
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

    const corners = layers.flatMap((s) => [s.At, { X: s.At.X + s.Width, Y: s.At.Y + s.Height }]);
    const all = [...corners, ...routes.flatMap((route) => route.Points)];
    const [xs, ys] = [all.map((p) => p.X), all.map((p) => p.Y)];
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    const [wide, high] = [Math.max(...xs) - left, Math.max(...ys) - top];
    const margin = labels.length ? 84 : 2; // for names at the side
    const cell = Math.max(4, Math.floor(Math.min(52, (room - margin - 4) / wide, 400 / high)));
    const at = (/** @type {Point} */ p) => [Math.round((p.X - left) * cell + margin), Math.round((p.Y - top) * cell + 2)];
    const place = (/** @type {HTMLElement} */ thing, /** @type {Point} */ p) => {
      Object.assign(thing.style, { left: `${at(p)[0]}px`, top: `${at(p)[1]}px` });
      return thing;
    };

    canvases.forEach(({ canvas, draw }, i) => {
      place(canvas, layers[i].At);
      draw(layers[i], cell);
    });
    refill(names, [shapes, routes, cell, bench.layer], () => {
      const pen = penFor(arrows, Math.ceil(wide * cell) + margin + 4, Math.ceil(high * cell) + (labels.length ? 4 : 30));
      Object.assign(pen, { strokeStyle: "#7d858f", fillStyle: "#7d858f", lineWidth: 2 });
      for (const route of routes) drawArrow(pen, route.Points.map(at));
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

/** A Hopfield net's energy, and what its state is. @returns {Part} */
function energyPart() {
  const [value, state, badge] = [make("b"), make("span"), make("span", { className: "wb-badge" })];
  const curve = make("canvas", { role: "img", ariaLabel: "The energy over the last changes" });
  const element = box("energy", box("row", make("span", {}, "Energy ", value), badge), curve, box("help", state));
  const [width, height] = [260, 64];
  return {
    element,
    show({ Memory }) {
      element.hidden = !Memory;
      if (!Memory) return;
      say(value, Memory.Energy.replace("-", "−"));
      say(badge, Memory.Stable ? "stable" : "not stable");
      badge.hidden = !Memory.State;
      badge.classList.toggle("wb-good", Memory.Stable);
      say(state, Memory.State ? `This is ${Memory.State}.` : "Nothing is learned yet.");
      const energies = Memory.Energies ?? [0];
      const [low, high] = [Math.min(...energies), Math.max(...energies)];
      const points = energies.map((e, i) => [
        5 + (i * (width - 10)) / Math.max(20, energies.length - 1),
        5 + ((height - 10) * (high - e)) / (high - low || 1),
      ]);
      const pen = Object.assign(penFor(curve, width, height), {
        strokeStyle: "#2f8fd0",
        fillStyle: "#2f8fd0",
        lineWidth: 2,
        lineJoin: "round",
      });
      pen.stroke(new Path2D(`M${points.join("L")}`));
      pen.fill(new Path2D(`M${points.at(-1)}m-4 0a4 4 0 1 0 0-0.01`));
    },
  };
}
