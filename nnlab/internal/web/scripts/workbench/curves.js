// The curves beside the stage: a Hopfield net's energy, and a Backprop net's error.

/** Draws a line with a dot at its end. Both x and y run from 0 to 1. @param {HTMLCanvasElement} canvas @param {number[][]} shares */
function drawCurve(canvas, shares) {
  const [width, height] = [260, 64];
  const points = shares.map(([x, y]) => [5 + x * (width - 10), 5 + (1 - y) * (height - 10)]);
  const pen = Object.assign(penFor(canvas, width, height), {
    strokeStyle: "#2f8fd0",
    fillStyle: "#2f8fd0",
    lineWidth: 2,
    lineJoin: "round",
  });
  pen.stroke(new Path2D(`M${points.join("L")}`));
  pen.fill(new Path2D(`M${points.at(-1)}m-4 0a4 4 0 1 0 0-0.01`));
}

/** @param {string} name @param {string} ariaLabel of the curve */
function gaugeOf(name, ariaLabel) {
  const [value, words, badge] = [make("b"), make("span"), make("span", { className: "wb-badge" })];
  const curve = make("canvas", { role: "img", ariaLabel });
  const element = box("gauge", box("row", make("span", {}, `${name} `, value), badge), curve, box("help", words));
  return { element, value, words, badge, curve };
}

/** @returns {Part} */
function energyPart() {
  const { element, value, words, badge, curve } = gaugeOf("Energy", "The energy over the last changes");
  return {
    element,
    show({ Memory }) {
      element.hidden = !Memory;
      if (!Memory) return;
      say(value, Memory.Energy.replace("-", "−"));
      say(badge, Memory.Stable ? "stable" : "not stable");
      badge.hidden = !Memory.State;
      badge.classList.toggle("wb-good", Memory.Stable);
      say(words, Memory.State ? `This is ${Memory.State}.` : "Nothing is learned yet.");
      const energies = Memory.Energies ?? [0];
      const [low, high] = [Math.min(...energies), Math.max(...energies)];
      const shares = energies.map((energy, i) => [i / Math.max(20, energies.length - 1), 1 - (high - energy) / (high - low || 1)]);
      drawCurve(curve, shares);
    },
  };
}

/** @returns {Part} */
function errorPart() {
  const { element, value, words, badge, curve } = gaugeOf("Error (RMS)", "The error over the epochs, down to 0 at the foot");
  curve.style.borderBottom = "1px solid #7d858f";
  return {
    element,
    show({ Training }) {
      element.hidden = !Training?.Errors;
      if (!Training?.Errors) return;
      say(value, Training.Error);
      say(badge, Training.Learned ? "learned" : "not learned");
      badge.classList.toggle("wb-good", Training.Learned);
      say(words, Training.Summary);
      const [epochs, high] = [Math.max(20, ...Training.Errors.map(({ X }) => X)), Math.max(...Training.Errors.map(({ Y }) => Y))];
      const shares = Training.Errors.map(({ X, Y }) => [X / epochs, Y / (high || 1)]);
      drawCurve(curve, shares);
    },
  };
}
