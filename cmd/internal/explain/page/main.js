// @ts-check
"use strict";

// The page's state, and the events that change it. Every change ends in redraw.

const slider = element("step", HTMLInputElement);
const finishing = element("finish", HTMLInputElement);
const pathMenu = element("path", HTMLSelectElement);
const viewport = element("viewport", HTMLElement);
const view = new View(viewport, element("extent", HTMLElement));
const rowField = element("row", HTMLInputElement);
const colField = element("col", HTMLInputElement);

const forwards = new Counts(word, data.here);
const backwards = new Counts([...word].reverse().join(""), [...data.finish].reverse());

let step = chosenStep();
/** The cell that was clicked, tapped or reached with the keys. @type {Cell | undefined} */
let picked;
/**
 * Where the mouse is. Its cell is looked up for each frame, since the board can move under it.
 * @type {PointerEvent | undefined}
 */
let mouse;
/** The keys have chosen a cell since the mouse last moved, so theirs is the one that is marked. */
let keysLead = false;
let heatIsStale = true;
let frameRequest = 0;
let countingTimer = 0;

/** @returns {Step} */
function chosenStep() {
  const index = slider.valueAsNumber - 1;
  const plane = (finishing.checked ? data.finish : data.here)[index];
  const heat = new HeatMap(unpackShades(plane, word[index]));
  return { index, finishing: finishing.checked, plane, heat, counter: finishing.checked ? backwards : forwards };
}

function showStep() {
  step = chosenStep();
  markWord(step);
  describeStep(step);
  keepCounting();
  redrawAll();
}

function keepCounting() {
  clearTimeout(countingTimer);
  step.counts = step.counter.approach(step.finishing ? word.length - 1 - step.index : step.index);
  if (step.counts) redrawAll();
  else countingTimer = setTimeout(keepCounting);
}

function redrawAll() {
  heatIsStale = true;
  redraw();
}

function redraw() {
  frameRequest ||= requestAnimationFrame(drawNow);
}

function drawNow() {
  frameRequest = 0;
  if (heatIsStale) step.heat.draw(penFor(element("heat", HTMLCanvasElement), view), view, step.counter.disagrees ? undefined : step.counts);
  heatIsStale = false;

  const pointed = mouse && !keysLead ? view.cellAt(view.pointOf(mouse)) : undefined;
  const piece = pointed ?? picked;
  const path = data.paths[pathMenu.selectedIndex];
  const pen = penFor(element("marks", HTMLCanvasElement), view);
  if (piece) (view.size < LETTERED ? outlineReach : dotReach)(pen, view, reachOf(piece));
  if (path) drawPath(pen, view, path, step.index);
  if (pointed) drawFrame(pen, view, pointed, 1);
  if (picked) drawFrame(pen, view, picked, 3);
  drawRulers(pen, view, piece);

  say("picked", picked ? describeCell(step, picked) : "Click or tap a cell, or press Tab to reach the board and use the arrow keys.");
  offerWhole("picked", picked ? wholeCount(step, picked) : "");
  say("pointed", pointed ? describeCell(step, pointed) : "Point at a cell to see its count.");
}

/** @param {Cell | undefined} cell */
function pick(cell) {
  picked = cell;
  rowField.value = cell ? String(cell.row + 1) : "";
  colField.value = cell ? String(cell.col + 1) : "";
  redraw();
}

/** @param {number} index */
function goToLetter(index) {
  slider.valueAsNumber = index + 1; // the slider keeps it within the word
  showStep();
}

/**
 * Zooms on a point, or else on the picked cell if that is in view, or else on the middle.
 * @param {number} factor
 * @param {{x: number, y: number}} [point]
 */
function zoom(factor, point) {
  const kept = !point && picked && view.cellAt(view.centreOf(picked)) ? picked : undefined;
  view.zoomTo(view.size * factor, kept ? view.centreOf(kept) : point);
  if (kept) view.reveal(kept);
  redrawAll();
}

/**
 * Moves the picked cell, or starts from the first cell in view.
 * @param {number} down
 * @param {number} across
 */
function movePick(down, across) {
  const cell = picked
    ? { row: clamp(picked.row + down, 0, rows - 1), col: clamp(picked.col + across, 0, cols - 1) }
    : { row: view.visible.top, col: view.visible.left };
  keysLead = true;
  pick(cell);
  view.reveal(cell);
}

/** @type {Record<string, (() => void) | undefined>} */
const WORD_KEYS = {
  ArrowLeft: () => goToLetter(step.index - 1),
  ArrowRight: () => goToLetter(step.index + 1),
};

/** @type {Record<string, (() => void) | undefined>} */
const BOARD_KEYS = {
  ArrowUp: () => movePick(-1, 0),
  ArrowDown: () => movePick(1, 0),
  ArrowLeft: () => movePick(0, -1),
  ArrowRight: () => movePick(0, 1),
  PageUp: () => movePick(-10, 0),
  PageDown: () => movePick(10, 0),
  Home: () => movePick(0, -cols),
  End: () => movePick(0, cols),
  Escape: () => pick(undefined),
  "+": () => zoom(2),
  "=": () => zoom(2),
  "-": () => zoom(1 / 2),
  0: () => zoom(0),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  // Only a text field keeps ← and →, for its caret. The other controls still have ↑ and ↓.
  if (target === rowField || target === colField || event.altKey || event.ctrlKey || event.metaKey) return;
  const action = target !== viewport || (event.shiftKey && key in WORD_KEYS) ? WORD_KEYS[key] : BOARD_KEYS[key];
  if (!action) return;
  event.preventDefault();
  action();
}

function listenToBoard() {
  // Only a click picks. A finger that scrolls makes none, and leaves no pointer behind.
  view.extent.addEventListener("click", (event) => pick(view.cellAt(view.pointOf(mouse ?? event))));
  for (const type of /** @type {const} */ (["pointermove", "pointerdown", "pointerleave"])) {
    viewport.addEventListener(type, (event) => {
      // Some browsers report a move when a key is pressed, or the board scrolls, under a mouse at rest.
      if (type !== "pointermove" || event.clientX !== mouse?.clientX || event.clientY !== mouse.clientY) keysLead = false;
      mouse = type === "pointerleave" || event.pointerType === "touch" ? undefined : event;
      redraw();
    });
  }
  viewport.addEventListener("focus", () => {
    if (viewport.matches(":focus-visible")) movePick(0, 0);
  });
  viewport.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return; // a pinch on a touchpad sets it too
    event.preventDefault();
    zoom(2 ** clamp(-event.deltaY / 100, -0.5, 0.5), view.pointOf(event));
  }, { passive: false });
  viewport.addEventListener("scroll", redrawAll);
  window.addEventListener("scroll", redraw);
  new ResizeObserver(() => {
    view.zoomTo(view.isFitted ? 0 : view.size);
    redrawAll();
  }).observe(element("board", HTMLElement));
}

function listenToControls() {
  for (const id of ["step", "here", "finish"]) element(id, HTMLElement).addEventListener("input", showStep);
  pathMenu.addEventListener("input", redraw);
  element("zoom-in", HTMLElement).addEventListener("click", () => zoom(2));
  element("zoom-out", HTMLElement).addEventListener("click", () => zoom(1 / 2));
  element("fit", HTMLElement).addEventListener("click", () => zoom(0));
  element("word", HTMLElement).querySelectorAll("span").forEach((letter, index) => letter.addEventListener("click", () => goToLetter(index)));
  element("go-to", HTMLElement).addEventListener("submit", (event) => {
    event.preventDefault();
    const cell = { row: rowField.valueAsNumber - 1, col: colField.valueAsNumber - 1 };
    keysLead = true;
    pick(cell);
    view.centre(cell);
    viewport.scrollIntoView({ block: "nearest" });
  });
  document.addEventListener("keydown", onKey);
  new ResizeObserver(() => markWord(step)).observe(element("word", HTMLElement));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", showStep);
}

pathMenu.append(...data.paths.map((_, i) => new Option(String(i + 1))), new Option("none"));
abridgeAnswer();
spellWord();
listenToBoard();
listenToControls();
view.zoomTo(0);
showStep();
