// Draws the steps of a player over the pictures of its views. Package render writes the reel.

/**
 * @typedef {{ink: string, width?: number, dashes?: number[], path: string}} Shape in halves of a pixel
 * @typedef {Cells & {view: number, box: Rect, marks: Shape[], pick: Shape[]}} ReelTile
 *
 * @typedef {object} ReelView
 * @property {string} picture of all that stays
 * @property {string} alt
 * @property {number} width
 * @property {number} height
 * @property {Piece} [plan]
 * @property {Rect} [clip] round a field
 * @property {{box: Rect, places: number[]}} [timeLine] how far each step moves the cursor, in halves of a pixel
 *
 * @typedef {object} ReelStep
 * @property {string} [at]
 * @property {string} [note]
 * @property {string[]} [facts]
 * @property {Record<number, number[]>} [cells] by tile; see flips in package render
 * @property {Record<number, number[]>} [picked] by tile
 * @property {Record<number, Shape[]>} [layers] that are replaced
 *
 * @typedef {object} Reel
 * @property {string} title
 * @property {string} caption
 * @property {string} unit
 * @property {string[]} facts
 * @property {boolean} table one follows the output, with a row for each step
 * @property {boolean} atEnd it opens at the last step
 * @property {ReelView[]} views
 * @property {ReelTile[]} tiles
 * @property {{view: number, shapes: Shape[]}[]} layers the series of charts
 * @property {ReelStep[]} steps
 */

/**
 * @param {CanvasRenderingContext2D} to
 * @param {Shape[]} shapes
 */
function drawShapes(to, shapes, left = 0, top = 0) {
  to.save();
  to.transform(0.5, 0, 0, 0.5, left, top);
  for (const { ink, width, dashes = [], path } of shapes) {
    Object.assign(to, { fillStyle: ink, strokeStyle: ink, lineWidth: width, lineJoin: "round" });
    to.setLineDash(dashes);
    if (width) to.stroke(new Path2D(path));
    else to.fill(new Path2D(path));
  }
  to.restore();
}

/**
 * Returns a function that gives the cells of each tile at any step. Changes flip
 * bits, so going back makes them again.
 * @param {Reel} reel
 */
function cellsAlong({ tiles, steps }) {
  const cells = tiles.map((tile) => [...tile.cells]);
  let done = -1;
  /** @type {(step: ReelStep) => void} */
  const apply = (step) => {
    for (const [tile, changes] of Object.entries(step.cells ?? {})) {
      for (let i = 0, cell = 0, bits = 0; i < changes.length; i++) {
        // A 0 announces other bits to flip. Any other number is the distance to the next cell.
        if (changes[i] === 0) {
          bits = changes[i + 1];
          i += 2;
        }
        cell += changes[i];
        cells[Number(tile)][cell] ^= bits;
      }
    }
  };
  return (/** @type {number} */ step) => {
    for (; done < step; done++) apply(steps[done + 1]);
    for (; done > step; done--) apply(steps[done]);
    return cells;
  };
}

/**
 * Puts a cursor on a time line, which can be clicked or dragged along. What is still to come is pale.
 * @param {HTMLElement} cut
 * @param {Rect} shown the part of the picture that is in the cut
 * @param {NonNullable<ReelView["timeLine"]>} timeLine
 * @param {(step: number) => void} seek
 */
function cursorOn(cut, shown, { box, places }, seek) {
  let sum = 0;
  const shares = places.map((move) => {
    sum += move;
    return sum / 2 / box[2];
  });
  const future = element("div", "nnlab-future");
  const line = cut.appendChild(element("div", "nnlab-time", future));
  placeOver(line, box, shown);
  line.onpointerdown = line.onpointermove = (event) => {
    if (event.buttons !== 1) return;
    const { left, width } = line.getBoundingClientRect();
    const away = (/** @type {number} */ n) => Math.abs(shares[n] - (event.clientX - left) / width);
    seek(shares.reduce((best, _, n) => (away(n) < away(best) ? n : best), 0));
  };
  return (/** @type {number} */ step) => future.style.setProperty("left", `${100 * shares[step]}%`);
}

/**
 * Lays a canvas over a cut, and returns a function that draws a step on it.
 * @param {HTMLElement} cut
 * @param {Rect} shown the part of the picture that is in the cut
 * @param {Rect} box the part that the canvas covers
 * @param {(to: CanvasRenderingContext2D, step: number) => void} draw in the picture's measures
 */
function canvasOn(cut, shown, box, draw) {
  const canvas = cut.appendChild(element("canvas", ""));
  placeOver(canvas, box, shown);
  const to = contextOf(canvas, box[2], box[3]);
  let now = 0;
  /** @param {number} step */
  const show = (step) => {
    now = step;
    const [across, down] = [canvas.width / box[2], canvas.height / box[3]];
    to.setTransform(across, 0, 0, down, -across * box[0], -down * box[1]);
    to.clearRect(...box);
    draw(to, step);
  };
  onResize(canvas, (width, height) => {
    contextOf(canvas, width, height);
    show(now);
  });
  return show;
}

/**
 * @param {Reel} reel
 * @param {(step: number) => void} seek
 */
function sceneOf(reel, seek) {
  const cellsAt = cellsAlong(reel);
  const painters = reel.tiles.map(cellPainter);

  /** @type {(to: CanvasRenderingContext2D, index: number, step: number) => void} */
  const drawView = (to, index, step) => {
    const { width, height, clip = [0, 0, width, height] } = reel.views[index];
    const field = new Path2D();
    field.rect(clip[0], clip[1], clip[2], clip[3]);
    to.save();
    to.clip(field);
    for (const [t, { view, box, rows, cols, marks, pick }] of reel.tiles.entries()) {
      if (view !== index) continue;
      painters[t](to, cellsAt(step)[t], box);
      drawShapes(to, marks);
      for (const cell of reel.steps[step].picked?.[t] ?? []) {
        drawShapes(to, pick, box[0] + ((cell % cols) * box[2]) / cols, box[1] + (Math.floor(cell / cols) * box[3]) / rows);
      }
    }
    to.restore();
    for (const [l, { view, shapes }] of reel.layers.entries()) {
      if (view === index) drawShapes(to, reel.steps.findLast((s, n) => n <= step && s.layers?.[l])?.layers?.[l] ?? shapes);
    }
  };

  const part = element("div", "nnlab-scene");
  /** @type {((step: number) => void)[]} */
  const drawers = [];
  for (const [index, view] of reel.views.entries()) {
    const picture = { ...view, src: view.picture };
    /** @type {(cut: HTMLElement, box: Rect, reach: number) => HTMLElement} */
    const animated = (cut, box, reach) => {
      if (view.timeLine) drawers.push(cursorOn(cut, box, view.timeLine, seek));
      else drawers.push(canvasOn(cut, box, grown(box, reach), (to, step) => drawView(to, index, step)));
      return cut;
    };
    const dotReach = 6; // beyond the edge of the data
    addCard(part, picture, {
      cut: (box) => animated(cutOf(picture, box), box, 0),
      chart: (frame) => frameFitting(picture, frame, { cut: animated(dataCutOf(picture, frame), grown(frame.data, 1), dotReach) }),
    });
  }
  return { part, drawers };
}
