// A picture of the net and the shelf, for reports and for the list of earlier work.

/** @param {View} view @returns {{picture: string, width: number}} */
function pictureOf({ Stage, Shelf, Training }) {
  const [room, edge, line, gap] = [560, 8, 18, 16];
  const scene = sceneOf(Stage, room, 300);
  const shelved = [
    ...(Shelf ?? []).map(({ Name, Drawing, Verdict }) => ({ tiles: [drawingTile(Drawing)], words: [Name, Verdict] })),
    ...(Training?.Cases ?? []).map((item) => ({ tiles: caseTiles(item), words: ["input → target", outputText(item)] })),
  ];

  // The shelf is set in rows under the net.
  let [x, y, rowHeight] = [0, scene.height + gap, 0];
  let width = scene.width;
  const places = shelved.map(({ tiles, words }) => {
    const tilesWidth = tiles.reduce((sum, tile) => sum + tile.width + 8, -8);
    const ownWidth = Math.max(tilesWidth, ...words.map((text) => Math.min(6.5 * text.length, 160)));
    const tallest = Math.max(...tiles.map((tile) => tile.height));
    if (x > 0 && x + ownWidth > room) [x, y, rowHeight] = [0, y + rowHeight + gap, 0];
    const place = { x, y, tallest, ownWidth };
    rowHeight = Math.max(rowHeight, tallest + line * words.filter(Boolean).length);
    width = Math.max(width, x + ownWidth);
    x += ownWidth + gap;
    return place;
  });

  const canvas = make("canvas");
  const size = [Math.ceil(width) + 2 * edge, Math.ceil(y + rowHeight) + 2 * edge];
  const pen = penFor(canvas, size[0], size[1], 2);
  Object.assign(pen, { fillStyle: "#fff" }).fillRect(0, 0, size[0], size[1]);
  pen.translate(edge, edge);
  /** @type {(text: string, at: number[], textAlign: CanvasTextAlign, most: number) => void} */
  const write = (text, at, textAlign, most) =>
    Object.assign(pen, { fillStyle: "#1f2328", font: "12px system-ui", textBaseline: "middle", textAlign }).fillText(
      text,
      at[0],
      at[1],
      most,
    );

  drawArrows(pen, Stage, scene);
  for (const [i, sheet] of (Stage.Sheets ?? []).entries()) {
    const [left, top] = scene.at(sheet.At);
    pen.save();
    pen.translate(left, top);
    drawNodes(pen, sheet, scene.cell);
    pen.restore();
    const beside = Stage.Labels?.[i] && scene.at(Stage.Labels[i].At);
    const sheetWidth = sheet.Width * scene.cell;
    if (beside) write(sheet.Name, [beside[0] - 4, beside[1]], "right", scene.margin - 12);
    else write(sheet.Name, [left + sheetWidth / 2, top + sheet.Height * scene.cell + 14], "center", sheetWidth + scene.cell);
  }
  for (const [i, { tiles, words }] of shelved.entries()) {
    const { x, y, tallest, ownWidth } = places[i];
    let left = x;
    for (const tile of tiles) {
      tile.draw(pen, left, y);
      left += tile.width + 8;
    }
    for (const [n, text] of words.entries()) write(text, [x, y + tallest + line * (n + 0.7)], "left", ownWidth);
  }
  return { picture: canvas.toDataURL(), width: size[0] };
}
