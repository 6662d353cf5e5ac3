// A worker runs one Go program at a time, and asks the page for all that it cannot do itself.

/** @type {Map<number, { resolve(result: any): void, reject(problem: Error): void }>} */
const unanswered = new Map();
let lastQuestion = 0;

/**
 * Makes one of the page's calls, and does not wait for it.
 * @param {string} call
 * @param {...unknown} args
 */
function tell(call, ...args) {
  postMessage({ call, args });
}

/**
 * @param {string} call
 * @param {...unknown} args
 * @returns {Promise<any>}
 */
function ask(call, ...args) {
  lastQuestion++;
  postMessage({ id: lastQuestion, call, args });
  return new Promise((resolve, reject) => unanswered.set(lastQuestion, { resolve, reject }));
}

// Package page calls this.
Object.assign(globalThis, { askPage: askAfterWrites });

addEventListener("message", ({ data: { start, pause, id, result, problem } }) => {
  if (pause) return renewToolMemory();
  if (start) {
    run(start).then((status) => tell("exit", status));
    return;
  }
  if (problem) unanswered.get(id)?.reject(Object.assign(new Error(), problem));
  else unanswered.get(id)?.resolve(result);
  unanswered.delete(id);
});
