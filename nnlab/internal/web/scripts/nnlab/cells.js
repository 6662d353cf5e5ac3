/**
 * A rectangle of cells. Each holds a level, a position in the lists of look.Levels.
 * @typedef {object} Cells
 * @property {number} rows
 * @property {number} cols
 * @property {number[]} cells
 * @property {{ramp: string[], shades: number[], values: string[], numbers?: string[], rough?: boolean}} levels
 * @property {string} [rule] the colour of the lines between cells
 */

/**
 * Returns a function that paints cells over a box. A negative size turns them round.
 * @param {Cells} tile
 */
function cellPainter({ rows, cols, levels, rule }) {
  const swatches = contextOf(element("canvas", ""), levels.ramp.length, 1, 1);
  levels.ramp.forEach((color, i) => {
    swatches.fillStyle = color;
    swatches.fillRect(i, 0, 1, 1);
  });
  const colors = new Uint32Array(swatches.getImageData(0, 0, levels.ramp.length, 1).data.buffer);
  const small = contextOf(element("canvas", ""), cols, rows, 1);
  const image = small.createImageData(cols, rows);
  const dots = new Uint32Array(image.data.buffer);
  small.font = `12px ${typeface}`;
  const widest = [...new Set(levels.numbers)].reduce((most, text) => Math.max(most, small.measureText(text).width), 1);

  /**
   * @param {CanvasRenderingContext2D} to
   * @param {number[]} cells
   * @param {Rect} box
   */
  return (to, cells, [left, top, width, height]) => {
    for (let i = 0; i < dots.length; i++) dots[i] = colors[levels.shades[cells[i]]];
    small.putImageData(image, 0, 0);
    const [across, down] = [width / cols, height / rows];
    const side = Math.min(Math.abs(across), Math.abs(down));
    to.save();
    to.imageSmoothingEnabled = side < 0.5;
    to.transform(across, 0, 0, down, left, top);
    to.drawImage(small.canvas, 0, 0);
    to.restore();

    if (rule && side >= (Math.min(rows, cols) === 1 ? 5 : 9)) {
      const weight = side >= 16 ? 1 : 0.5;
      to.fillStyle = rule;
      for (let j = 1; j < cols; j++) to.fillRect(left + j * across - weight / 2, top, weight, height);
      for (let i = 1; i < rows; i++) to.fillRect(left, top + i * down - weight / 2, width, weight);
    }

    const { numbers } = levels;
    if (!numbers) return;
    const size = Math.min(12, 0.75 * Math.abs(down), (12 * (Math.abs(across) - 4)) / widest);
    Object.assign(to, { font: `${size}px ${typeface}`, textAlign: "center", textBaseline: "middle" });
    for (let i = 0; i < cells.length && size >= 11; i++) {
      to.fillStyle = levels.ramp[levels.shades[cells[i]] + 1];
      to.fillText(numbers[cells[i]], left + ((i % cols) + 0.5) * across, top + (Math.floor(i / cols) + 0.55) * down);
    }
  };
}
