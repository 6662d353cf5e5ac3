// One layer: how it is drawn, and what the mouse and the keyboard do to it.

const [picked, clamped, deactivated] = [1, 2, 4]; // figure.Mark

/** The 255 shades of a scale. @param {string[]} stops */
function ramp(...stops) {
  return Array.from({ length: 255 }, (_, shade) => {
    const at = (shade / 254) * (stops.length - 1);
    const below = Math.min(Math.floor(at), stops.length - 2);
    const channel = (/** @type {number} */ i) => {
      const [from, to] = [stops[below], stops[below + 1]].map((stop) => Number.parseInt(stop.slice(i, i + 2), 16));
      return Math.round(from + (to - from) * (at - below));
    };
    return `rgb(${[1, 3, 5].map(channel)})`;
  });
}
const activity = ramp("#1f2328", "#ffffff");
const signed = ramp("#2166ac", "#92c5de", "#f7f7f7", "#f4a582", "#b2182b");

/** @param {CanvasRenderingContext2D} pen @param {Sheet} sheet @param {number} cell */
function drawNodes(pen, sheet, cell) {
  const [shades, marks] = [bytesOf(sheet.Shades), bytesOf(sheet.Marks)];
  const gap = cell >= 7 ? 1 : 0;
  const foot = sheet.Targets ? Math.max(Math.round(0.3 * cell), 3) : 0; // the height of the bar that shows a target
  Object.assign(pen, {
    fillStyle: "#7d858f",
    textAlign: "center",
    textBaseline: "middle",
    font: `${Math.max(11, Math.min(14, cell * 0.36))}px system-ui`,
  });
  pen.fillRect(0, 0, sheet.Width * cell + 1, sheet.Height * cell + 1);
  shades.forEach((shade, node) => {
    const [x, y] = [(node % sheet.Width) * cell + 1, Math.floor(node / sheet.Width) * cell + 1];
    const [side, out] = [cell - gap, marks[node] & deactivated];
    pen.fillStyle = out ? "#a6a6a6" : (sheet.Signed ? signed : activity)[shade];
    pen.fillRect(x, y, side, side);
    if (out) {
      Object.assign(pen, { strokeStyle: "#1f2328", lineWidth: 1 }).stroke(new Path2D(`M${x} ${y + side}l${side} ${-side}`));
    } else if (sheet.Numbers && cell >= 24) {
      pen.fillStyle = (sheet.Signed ? Math.abs(shade - 127) > 95 : shade < 120) ? "#fff" : "#1f2328";
      pen.fillText(sheet.Numbers[node], x + side / 2, y + (side - foot) / 2 + 1, side - 2);
    }
    if (sheet.Targets) {
      Object.assign(pen, { fillStyle: "#e69f00" }).fillRect(x, y + side - foot, side, foot);
      pen.fillStyle = activity[Math.round(254 * sheet.Targets[node])];
      pen.fillRect(x + 1, y + side - foot + 1, side - 2, foot - 2);
    }
    if (marks[node] & clamped)
      Object.assign(pen, { fillStyle: "#56b4e9" }).fill(new Path2D(`M${x} ${y}h${side / 2}l${-side / 2} ${side / 2}`));
    if (marks[node] & picked) outline(pen, areaOf(node, sheet), cell, "#e69f00");
  });
}

/** @param {number} node @param {Sheet} sheet */
const areaOf = (node, { Width }) => ({ X: node % Width, Y: Math.floor(node / Width), Width: 1, Height: 1 });

/** @param {CanvasRenderingContext2D} pen @param {Omit<Area, "Layer">} area @param {number} cell @param {string} strokeStyle */
function outline(pen, { X, Y, Width, Height }, cell, strokeStyle) {
  Object.assign(pen, { strokeStyle, lineWidth: 3 }).strokeRect(X * cell + 1.5, Y * cell + 1.5, Width * cell - 2, Height * cell - 2);
}

/** @type {Record<string, number[]>} */
const arrowKeys = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Bench} bench @param {number} Layer @param {Sheet} sheet */
function sheetCanvas(bench, Layer, sheet) {
  const { Width, Height } = sheet;
  const ariaLabel = `Layer ${sheet.Name}, ${Width} by ${Height}. The arrow keys move, and Space acts on a node.`;
  const canvas = make("canvas", { className: "wb-sheet", tabIndex: 0, role: "application", ariaLabel });
  let cursor = { X: 0, Y: 0 };
  let anchor = cursor;
  let ink = true;
  let byKeyboard = false;
  const nodeAt = (/** @type {Point} */ p) => p.Y * Width + p.X;
  const within = (/** @type {number} */ x, /** @type {number} */ y) => ({
    X: Math.max(0, Math.min(Width - 1, Math.floor(x))),
    Y: Math.max(0, Math.min(Height - 1, Math.floor(y))),
  });

  /** The nodes under the pen from one place to another, so that a quick stroke has no gaps. @param {Point} from @param {Point} to */
  function stroke(from, to) {
    const steps = Math.max(Math.abs(to.X - from.X), Math.abs(to.Y - from.Y), 1);
    const offsets = bench.widePen ? [-1, 0, 1] : [0];
    const nodes = new Set();
    for (let i = 0; i <= steps; i++) {
      const [x, y] = [from.X + ((to.X - from.X) * i) / steps + 0.5, from.Y + ((to.Y - from.Y) * i) / steps + 0.5];
      for (const dx of offsets) for (const dy of offsets) nodes.add(nodeAt(within(x + dx, y + dy)));
    }
    return [...nodes];
  }

  /** Acts on a place, as the tab says: at a press, or while dragging. @param {Point} to @param {boolean} press @param {boolean} shift */
  function touch(to, press, shift) {
    const from = press ? to : cursor;
    cursor = to;
    const Pointer = { Layer, Node: nodeAt(to) };
    if (press && !shift) anchor = to;
    if (bench.focus.Tab === "Weights") {
      bench.look(shift ? { Pointer, Sender: Pointer } : { Pointer, Selection: { Layer, ...to, Width: 1, Height: 1 } });
    } else if (bench.focus.Tab === "Select") {
      const [X, Y] = [Math.min(anchor.X, to.X), Math.min(anchor.Y, to.Y)];
      bench.look({ Pointer, Selection: { Layer, X, Y, Width: Math.abs(to.X - anchor.X) + 1, Height: Math.abs(to.Y - anchor.Y) + 1 } });
    } else {
      // A thin pen flips the node that it starts on. A wide one always draws, unless Shift is down.
      const isOn = sheet.Targets ? sheet.Targets[Pointer.Node] === 1 : bytesOf(sheet.Shades)[Pointer.Node] === 254;
      if (press) ink = !shift && (bench.widePen || !isOn);
      Object.assign(bench.focus, { Pointer, Selection: wholeLayer(Layer) });
      bench.do({ Do: "paint", Layer, Name: bench.drawnVariable(Layer), Nodes: stroke(from, to), On: ink }, press ? "do" : "continue");
    }
  }

  /** @param {Point} to */
  function point(to) {
    cursor = to;
    bench.look({ Pointer: { Layer, Node: nodeAt(to) } });
  }

  /** @param {PointerEvent} event */
  const under = (event) => within((event.offsetX / canvas.clientWidth) * Width, (event.offsetY / canvas.clientHeight) * Height);
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    byKeyboard = false;
    canvas.setPointerCapture(event.pointerId);
    touch(under(event), true, event.shiftKey);
  };
  canvas.onmousedown = (event) => {
    event.preventDefault(); // with Shift, Jupyter would select cells
    event.stopPropagation();
    canvas.focus({ preventScroll: true });
  };
  canvas.onpointermove = (event) => {
    const to = under(event);
    if (nodeAt(to) === nodeAt(cursor) && bench.focus.Pointer?.Layer === Layer) return;
    if (canvas.hasPointerCapture(event.pointerId)) touch(to, false, event.shiftKey);
    else point(to);
  };
  canvas.onpointerleave = () => bench.look({ Pointer: null });
  canvas.onkeyup = (event) => {
    if (event.key !== "Tab") return;
    byKeyboard = true;
    bench.focus.Selection = Layer === bench.layer ? bench.focus.Selection : wholeLayer(Layer);
    point(cursor);
  };
  canvas.onkeydown = (event) => {
    const move = arrowKeys[event.key];
    if ((!move && event.key !== " " && event.key !== "Enter") || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    byKeyboard = true;
    const to = move ? within(cursor.X + move[0], cursor.Y + move[1]) : cursor;
    if (!move || event.shiftKey || bench.focus.Tab === "Select") touch(to, !move || !event.shiftKey, event.shiftKey);
    else point(to);
  };
  canvas.onblur = () => {
    if (byKeyboard) queueMicrotask(() => bench.show());
  };

  /** @param {Sheet} now @param {number} cell */
  function draw(now, cell) {
    sheet = now;
    const pen = penFor(canvas, Width * cell + 1, Height * cell + 1);
    drawNodes(pen, sheet, cell);
    const { Tab, Selection, Sender } = bench.focus;
    if (Tab === "Select" && Selection.Layer === Layer)
      outline(pen, Selection.Width ? Selection : { X: 0, Y: 0, Width, Height }, cell, "#e69f00");
    const sender = Sender.Layer === Layer ? Sender.Node : 0;
    if (Tab === "Weights" && sheet.Signed) outline(pen, areaOf(sender, sheet), cell, "#009e73");
    if (byKeyboard && document.activeElement === canvas && Tab !== "Select") outline(pen, areaOf(nodeAt(cursor), sheet), cell, "#cc79a7");
  }
  return { canvas, draw };
}
