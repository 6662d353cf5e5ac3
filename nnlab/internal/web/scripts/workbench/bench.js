// The page's side of a session. All that the net does happens in Go.

/** @type {Promise<(request: string) => string> | undefined} */
let engine;

/** Starts the WebAssembly, which the workbenches of a page share. @param {{realm: any, packed: string}} asset */
async function startEngine({ realm, packed }) {
  const unpacked = new Blob([bytesOf(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
  const go = new realm.Go();
  const { instance } = await WebAssembly.instantiate(await new Response(unpacked).arrayBuffer(), go.importObject);
  go.run(instance);
  return realm.ask;
}

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {number} Layer */
const wholeLayer = (Layer) => ({ Layer, X: 0, Y: 0, Width: 0, Height: 0 });

let sessions = 0;
/** Those that Go holds a session for. @type {Set<Bench>} */
const awake = new Set();

class Bench {
  session = ++sessions;
  /** Its history, while it sleeps. @type {Action[] | null} */
  asleep = null;
  /** @type {Focus} */
  focus = { Tab: "Draw", Variable: "", Selection: wholeLayer(0), Sender: { Layer: 0, Node: 0 }, Pointer: null };
  view = /** @type {View} */ ({});
  /** @type {Part[]} */
  parts = [];
  mistake = "";
  widePen = false;
  /** The frame that is asked for while it plays. */
  playing = 0;
  onchange = () => {};

  /** @param {(request: string) => string} ask @param {Start} start */
  constructor(ask, start) {
    this.ask = ask;
    this.start = start;
  }

  /** @param {string} Verb @returns {Reply} */
  request(Verb, more = {}) {
    return JSON.parse(this.ask(JSON.stringify({ Session: this.session, Verb, Focus: this.focus, ...more })));
  }

  history() {
    return this.asleep ?? this.request("history").History ?? [];
  }

  /** Frees the net of an output that has left the page. Jupyter may yet scroll it back. */
  sleepIfGone() {
    if (this.parts[0]?.element.isConnected !== false) return;
    this.asleep = this.history();
    this.request("close");
    awake.delete(this);
  }

  /** @param {string} Verb */
  send(Verb, more = {}) {
    if (this.asleep) this.request("open", { Start: this.start, Actions: this.asleep });
    this.asleep = null;
    awake.add(this);
    const reply = this.request(Verb, more);
    if (!reply.View && !this.view.Stage) throw new Error(reply.Mistake);
    if (Verb !== "look" || reply.Mistake) this.mistake = reply.Mistake;
    this.view = reply.View ?? this.view;
    this.show();
    if (Verb !== "look" && Verb !== "open") this.onchange();
    return reply;
  }

  show() {
    if (!this.view.Stage.Sheets?.[this.layer]) this.focus.Selection = wholeLayer(0);
    for (const part of this.parts) part.show(this.view);
  }

  get layer() {
    return this.focus.Selection.Layer;
  }

  /** @param {Partial<Focus>} change */
  look(change) {
    Object.assign(this.focus, change);
    this.send("look");
  }

  /** Stops any play, and sends a request. @param {string} verb */
  change(verb, more = {}) {
    cancelAnimationFrame(this.playing);
    this.playing = 0;
    this.send(verb, more);
  }

  /** @param {Action} action */
  do(action, verb = "do") {
    this.change(verb, { Actions: [action] });
  }

  /** @param {Start} start @param {Action[]} Actions */
  open(start, Actions) {
    this.start = start;
    this.change("open", { Start: start, Actions });
  }

  /** What a click on a layer sets: the variable that shows, or the target of an output. @param {number} layer */
  drawnVariable(layer) {
    return this.view.Stage.Sheets?.[layer]?.Targets ? "Target" : this.focus.Variable;
  }

  /** The view of the activations, whatever the student is looking at. */
  plainView() {
    return this.request("look", { Focus: { Tab: "Draw" } }).View ?? this.view;
  }

  /** Steps on every frame, until a Hopfield net is stable, all cases become learned, or anything else is done. */
  play(frames = 0, wasLearned = this.view.Training?.Learned) {
    const mostFramesOfTraining = 1200; // since a reload must do it all again
    this.playing = requestAnimationFrame(() => {
      const Do = this.view.Training ? "train" : "play";
      const { Mistake, View } = this.send(frames ? "continue" : "do", { Actions: [{ Do, Times: 1 }] });
      const trained = View?.Training && ((View.Training.Learned && !wasLearned) || frames >= mostFramesOfTraining);
      if (Mistake || View?.Memory?.Stable || trained || !this.parts[0].element.checkVisibility()) this.change("look");
      else this.play(frames + 1, wasLearned);
    });
  }
}
