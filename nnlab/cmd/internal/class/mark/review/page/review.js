// The page for written answers. All that comes from the server is put in as text.

/**
 * @typedef {{File: string, Own: boolean}} Picture
 * @typedef {{ID: string, Name: string, Written: boolean, Waiting: number}} Summary
 * @typedef {Summary & {Points: number, Asks: string, Model: string, Guidance: string, Pictures: Picture[] | null}} Question
 * @typedef {{Key: string, Label: string, Text: string, Verdict: string, Pictures: Picture[] | null, Warnings: string[] | null,
 *   Points: number | null, Comment: string, Waiting: boolean}} Card
 * @typedef {{card: Card, question: Question, article: HTMLElement, points: HTMLInputElement, comment: HTMLInputElement}} Row
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const chooser = /** @type {HTMLSelectElement} */ (byId("questions"));
const showNames = /** @type {HTMLInputElement} */ (byId("names"));
const letters = "abcdefghijklmnopqrstuvwxyz";

/** @type {Row[]} */
let rows = [];
/** @type {Row | undefined} */
let current;
/** @type {string[]} */
let comments = [];
/** Marks go to the server one after another, so that the last one given counts. */
let saving = Promise.resolve();
/** @type {Set<Row>} */
const unsaved = new Set();

/** @param {string} tag @param {string} className @param {...(string | Node)} content */
function make(tag, className, ...content) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...content);
  return element;
}

/** @param {string} text @param {boolean} [isTrouble] */
function say(text, isTrouble = false) {
  byId("status").textContent = text;
  byId("status").className = isTrouble ? "trouble" : "";
}

/** @param {string} address @param {object} [body] */
async function ask(address, body) {
  const options = body && { method: "POST", body: JSON.stringify(body), keepalive: true };
  const reply = await fetch(address, options).catch(() => {
    throw new Error("nnlab has stopped: start nnlab review again");
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

/** @param {Picture[]} pictures */
function gallery(pictures) {
  const links = pictures.map(({ File }) => {
    const picture = Object.assign(new Image(), { loading: "lazy", alt: "A figure", src: `pictures/${File}` });
    return Object.assign(make("a", "", picture), { href: picture.src, target: "_blank", tabIndex: -1 });
  });
  return make("div", "gallery", ...links);
}

/** @param {Card} card @param {Question} question */
function bodyOf(card, question) {
  const parts = (card.Warnings ?? []).map((warning) => make("p", "warning", warning));
  parts.push(card.Text ? make("p", question.Written ? "text" : "code", card.Text) : make("p", "quiet", "Not answered."));
  if (card.Verdict) parts.push(make("p", "quiet", card.Verdict));
  const lessons = (card.Pictures ?? []).filter((picture) => !picture.Own);
  parts.push(gallery((card.Pictures ?? []).filter((picture) => picture.Own)));
  if (lessons.length > 0) {
    const summary = Object.assign(make("summary", "quiet", "The lesson's figures, as this student saw them"), { tabIndex: -1 });
    parts.push(make("details", "", summary, gallery(lessons)));
  }
  return parts;
}

/** @param {Card} card @param {Question} question @returns {Row} */
function rowOf(card, question) {
  const template = /** @type {HTMLTemplateElement} */ (byId("card"));
  const article = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
  const [points, comment] = article.querySelectorAll("input");
  const row = { card, question, article, points, comment };
  article.querySelector("h3")?.append(card.Label);
  article.querySelector(".most")?.append(`of ${question.Points}`);
  article.querySelector(".body")?.append(...bodyOf(card, question));
  article.classList.toggle("waiting", card.Waiting);
  points.value = String(card.Points ?? "");
  points.placeholder = question.Written ? "" : "check";
  comment.value = card.Comment;
  article.addEventListener("focusin", () => {
    current = row;
  });
  article.addEventListener("input", () => save(row));
  article.addEventListener("keydown", (event) => onKey(event, row));
  points.addEventListener("beforeinput", (event) => {
    if (/^[a-z[\]]$/.test(event.data ?? "")) event.preventDefault(); // such a key is a shortcut
  });
  comment.addEventListener("change", () => remember(comment.value.trim()));
  return row;
}

/** Sends a row as it stands, and says whether its points can be read. @param {Row} row */
function save(row) {
  const typed = row.points.value.trim().replace(",", ".");
  const points = typed === "" ? null : Number(typed === "." ? 0 : typed);
  const isValid = points === null || (points >= 0 && points <= row.question.Points);
  row.points.setAttribute("aria-invalid", String(!isValid));
  if (isValid) row.card.Points = points;
  const mark = { Key: row.card.Key, Points: row.card.Points, Comment: row.comment.value.trim() };
  const version = JSON.stringify(mark);
  row.article.dataset.latest = version;
  unsaved.add(row);
  say("Saving …");
  saving = saving.then(async () => {
    if (row.article.dataset.latest !== version) return; // more has been typed since
    try {
      await ask(`questions/${encodeURIComponent(row.question.ID)}`, mark);
      if (row.article.dataset.latest === version) unsaved.delete(row);
      row.article.classList.remove("failed");
      row.article.classList.toggle("waiting", row.question.Written && mark.Points === null && row.card.Text !== "");
      showProgress(row.question);
      if (!isValid) say(`Give from 0 to ${row.question.Points} points.`, true);
    } catch (error) {
      row.article.classList.add("failed");
      say(`Not saved: ${/** @type {Error} */ (error).message}`, true);
    }
  });
  return isValid;
}

/** @param {Summary} question */
const optionText = ({ Name, Written, Waiting }) => (Written ? `${Name}: ${Waiting || "none"} to mark` : Name);

/** @param {Question} question */
function showProgress(question) {
  const Waiting = rows.filter((row) => row.article.classList.contains("waiting")).length;
  if (chooser.value === question.ID) chooser.selectedOptions[0].textContent = optionText({ ...question, Waiting });
  if (unsaved.size === 0) say("Saved");
  else if (document.querySelector(".failed")) say("The marks in red are not saved: press Enter in each.", true);
}

/** @param {string} comment */
function remember(comment) {
  if (comment && !comments.includes(comment)) comments.push(comment);
  const buttons = comments.map((text, i) => {
    const button = make("button", "", make("kbd", "", letters[i] ?? "·"), text);
    button.addEventListener("click", () => current && reuse(current, text));
    return button;
  });
  byId("comments").replaceChildren(...(buttons.length > 0 ? buttons : [make("p", "quiet", "Each one that you write appears here.")]));
}

/** @param {Row} row @param {string} comment */
function reuse(row, comment) {
  if (!row.comment.value.includes(comment)) row.comment.value = `${row.comment.value} ${comment}`.trim();
  save(row);
  row.points.focus();
}

/** @param {Row | undefined} row */
function goTo(row) {
  row?.points.focus({ preventScroll: true });
  row?.points.select();
  row?.article.scrollIntoView({ block: "nearest" });
}

/** @param {KeyboardEvent} event @param {Row} row */
function onKey(event, row) {
  const at = rows.indexOf(row);
  const isShortcut = event.target === row.points && !event.ctrlKey && !event.metaKey;
  if (event.isComposing) return;
  if (event.key === "Enter") {
    remember(row.comment.value.trim());
    const waiting = [...rows.slice(at + 1), ...rows.slice(0, at)].find(({ article }) => article.classList.contains("waiting"));
    if (save(row)) goTo(waiting ?? rows[at + 1]);
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    goTo(rows[event.key === "ArrowDown" ? at + 1 : at - 1]);
  } else if (isShortcut && (event.key === "[" || event.key === "]")) {
    const count = chooser.options.length;
    chooser.selectedIndex = (chooser.selectedIndex + (event.key === "]" ? 1 : count - 1)) % count;
    showQuestion();
  } else if (isShortcut && /^[a-z]$/.test(event.key)) {
    const comment = comments[letters.indexOf(event.key)];
    if (comment) reuse(row, comment);
  } else {
    return;
  }
  event.preventDefault();
}

async function showQuestion() {
  await saving;
  if (unsaved.size > 0 && !confirm("Some marks are not saved. Leave them?")) return;
  unsaved.clear();
  const id = chooser.value;
  /** @type {{Question: Question, Cards: Card[], Comments: string[] | null}} */
  const shown = await ask(`questions/${encodeURIComponent(id)}${showNames.checked ? "?names" : ""}`);
  if (id !== chooser.value) return;
  const { Question: question, Cards: cards } = shown;
  location.hash = id;
  byId("name").textContent = question.Name;
  byId("asks").textContent = question.Asks;
  const model = make("p", question.Written ? "text" : "code", question.Model);
  byId("model").replaceChildren(model, make("p", "text quiet", question.Guidance), gallery(question.Pictures ?? []));
  comments = shown.Comments ?? [];
  remember("");
  const stay = current?.card.Key;
  rows = cards.map((card) => rowOf(card, question));
  byId("cards").replaceChildren(...rows.map((row) => row.article));
  goTo(rows.find((row) => row.card.Key === stay) ?? rows.find((row) => row.card.Waiting) ?? rows[0]);
}

async function start() {
  /** @type {{Title: string, Questions: Summary[]}} */
  const { Title: title, Questions: questions } = await ask("questions");
  byId("title").textContent = title;
  document.title = `Marking ${title}`;
  for (const [label, written] of Object.entries({ "Written answers": true, "Checks, should you want to overrule one": false })) {
    const options = questions.filter((q) => q.Written === written).map((q) => new Option(optionText(q), q.ID));
    if (options.length > 0) chooser.append(Object.assign(make("optgroup", "", ...options), { label }));
  }
  const first = questions.find((q) => `#${q.ID}` === location.hash) ?? questions.find((q) => q.Waiting > 0);
  if (first) chooser.value = first.ID;
  await showQuestion();
}

chooser.addEventListener("change", showQuestion);
showNames.addEventListener("change", showQuestion);
addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());
addEventListener("unhandledrejection", (event) => say(event.reason.message, true));
start();
