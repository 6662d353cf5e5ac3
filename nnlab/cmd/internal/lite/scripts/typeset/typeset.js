// A worker that runs pandoc or typst once. Their makers' scripts are published beside it.
/// <reference path="../page/types.d.ts" />

/** @param {string} name */
const load = (name) => import(new URL(name, location.href).href);

/**
 * Takes options of the form --name=value, of which --defaults must name a JSON file.
 * @param {Typesetting} job
 * @returns {Promise<Typeset>}
 */
async function pandoc({ args, program, files }) {
  const { defaults, output, ...options } = Object.fromEntries(
    args.filter((arg) => arg.startsWith("--")).map((arg) => arg.slice(2).split("=")),
  );
  if (defaults) Object.assign(options, JSON.parse(new TextDecoder().decode(files[defaults])));
  options["input-files"] = args.slice(1).filter((arg) => !arg.startsWith("--"));
  const blobs = Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, new Blob([bytes])]));
  const lines = [""];
  console.warn = (line) => lines.push(line.replace("[WASI stderr] ", "")); // where what a Lua filter says comes out
  const { createPandocInstance } = await load("./core.js");
  const instance = await createPandocInstance(program);
  const result = await instance.convert({ ...options, "output-file": "out" }, "", blobs);
  /** @type {{ pretty: string }[]} */
  const warnings = result.warnings;
  const remarks = [...lines, ...warnings.map(({ pretty }) => pretty), result.stderr].join("\n");
  return { out: new Uint8Array((await result.files.out?.arrayBuffer()) ?? []), remarks, failed: !result.files.out };
}

/**
 * Takes arguments of which one names the .typ file.
 * @param {Typesetting} job
 * @returns {Promise<Typeset>}
 */
async function typst({ args, program, files }) {
  const library = await load("./typst_ts_web_compiler.js");
  await library.default({ module_or_path: program });
  const builder = new library.TypstCompilerBuilder();
  builder.set_dummy_access_model();
  for (const [name, bytes] of Object.entries(files)) {
    if (/\.[ot]tf$/.test(name)) await builder.add_raw_font(bytes);
  }
  const compiler = await builder.build();
  for (const [name, bytes] of Object.entries(files)) compiler.map_shadow(`/${name}`, bytes);
  const asObjects = 3;
  /** @type {{ result?: Uint8Array<ArrayBuffer>, diagnostics?: { path: string, range: string, severity: string, message: string }[] }} */
  const { result, diagnostics = [] } = compiler.compile(`/${args.find((arg) => arg.endsWith(".typ"))}`, [], "pdf", asObjects);
  const remarks = diagnostics.map(({ path, range, severity, message }) => {
    const line = Number.parseInt(range, 10) + 1; // it counts from 0
    return `${path.slice(1)}:${line}:1: ${severity}: ${message}`;
  });
  return { out: result ?? new Uint8Array(), remarks: remarks.join("\n"), failed: !result };
}

addEventListener("message", (/** @type {MessageEvent<Typesetting>} */ { data: job }) => {
  const typeset = job.args[0] === "typst" ? typst(job) : pandoc(job);
  typeset.then(postMessage, (problem) => postMessage({ out: new Uint8Array(), remarks: String(problem), failed: true }));
});
