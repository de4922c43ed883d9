// @ts-check
"use strict";

/**
 * @typedef {{live: number, total: string, low: number, high: number, shades: string}} Plane
 * @typedef {{board: string[], word: string, move: string, modulus: string, paths: number[][][], here: Plane[], finish: Plane[]}} Data
 */

/** @type {<T extends HTMLElement>(id: string, kind: new () => T) => T} */
const element = (id, kind) => {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
};
/** @type {(id: string, text: string) => void} */
const say = (id, text) => {
  element(id, HTMLElement).textContent = text;
};

/** @type {Data} */
const data = JSON.parse(element("data", HTMLScriptElement).text);
const { board, word } = data;
const [rows, cols] = [board.length, board[0].length];
const regions = regionsOf(data.move, rows + cols);
const modulus = BigInt(data.modulus);
const countsHere = new Counts(board, word, regions, modulus, data.here.map((plane) => plane.total));
const countsFinish = new Counts(board, [...word].reverse().join(""), regions, modulus, data.finish.map((plane) => plane.total).reverse());

const slider = element("step", HTMLInputElement);
const finishing = element("finish", HTMLInputElement);
const pathMenu = element("path", HTMLSelectElement);
const zoomMenu = element("zoom", HTMLSelectElement);
const overlay = element("overlay", HTMLCanvasElement);

/** The row and column under the pointer, from 0. @type {number[] | undefined} */
let pointed;
let shades = new Uint8Array(0);
let retry = 0;

const letterIndex = () => Number(slider.value) - 1;
const cellSize = () => Number(zoomMenu.value);
const currentPlane = () => (finishing.checked ? data.finish : data.here)[letterIndex()];
const underModulus = modulus ? ` (modulo ${modulus})` : "";

/**
 * @param {number} log base 10
 * @returns {string}
 */
function magnitude(log) {
  return log < 9 ? String(Math.round(10 ** log)) : `${(10 ** (log % 1)).toFixed(3)}e${Math.floor(log)}`;
}

function showPlane() {
  const index = letterIndex();
  const plane = currentPlane();
  const packed = atob(plane.shades);
  let next = 0;
  shades = Uint8Array.from(board.join(""), (letter) => (letter === word[index] ? packed.charCodeAt(next++) : 0));
  drawHeat(penFor(element("heat", HTMLCanvasElement), board, cellSize()), board, shades, cellSize());

  const mark = Object.assign(document.createElement("mark"), { textContent: word[index] });
  element("word", HTMLElement).replaceChildren(word.slice(0, index), mark, word.slice(index + 1));
  say("position", `Letter ${index + 1} of ${word.length}: ${word[index]}`);
  say("totals", `${plane.live} live ${plane.live === 1 ? "cell" : "cells"}, total ${plane.total}${underModulus}`);
  say("low", magnitude(plane.low));
  say("high", magnitude(plane.high));
  element("legend", HTMLElement).hidden = plane.live === 0;
  showOverlay();
}

function showOverlay() {
  const pen = penFor(overlay, board, cellSize());
  /** @type {number[][]} */
  const inReach = [];
  if (pointed) {
    for (let r = 0; r < rows; r++) {
      for (let c = 0; c < cols; c++) if (reaches(regions, r - pointed[0], c - pointed[1])) inReach.push([r, c]);
    }
    drawReach(pen, pointed, inReach, cellSize());
  }
  const path = data.paths[pathMenu.selectedIndex];
  if (path) drawPath(pen, path, letterIndex(), cellSize());
  showCount(inReach.length);
}

/** @param {number} inReach */
function showCount(inReach) {
  clearTimeout(retry);
  const counts = finishing.checked ? countsFinish : countsHere;
  const plane = counts.approach(finishing.checked ? word.length - 1 - letterIndex() : letterIndex());
  if (!plane) retry = setTimeout(showCount, 0, inReach);
  if (!pointed) return say("pointer", "Point at a cell to see its count, and the piece's reach in green.");

  const [r, c] = pointed;
  const shade = shades[r * cols + c];
  const { low, high } = currentPlane();
  const roughly = `about ${magnitude(low + ((high - low) * (shade - 1)) / 254)}`;
  let count = "0";
  if (shade > 0 && counts.disagrees) count = `${roughly}; the page's own count differs from batch's, which is a bug`;
  else if (shade > 0 && !plane) count = `${roughly}; counting…`;
  else if (shade > 0 && plane) count = plane[r * cols + c] + underModulus + (modulus && 10 ** high >= modulus ? `, ${roughly} in full` : "");
  const ways = finishing.checked ? "Ways to finish from here" : "Ways to get here";
  say("pointer", `Row ${r + 1}, column ${c + 1}: ${board[r][c]}\n${ways}: ${count}\nCells in reach: ${inReach}`);
}

/** @param {PointerEvent} event */
function point(event) {
  const cell = [event.offsetY, event.offsetX].map((offset) => Math.floor(offset / cellSize()));
  if (cell[0] < 0 || cell[0] >= rows || cell[1] < 0 || cell[1] >= cols || cell.join() === pointed?.join()) return;
  pointed = cell;
  showOverlay();
}

function fillMenus() {
  const [fittingPixels, largestCell, largestCanvas] = [760, 64, 5000];
  const side = Math.max(rows, cols);
  const fitting = Math.max(2, Math.min(largestCell, Math.floor(fittingPixels / side)));
  for (let zoom = 1; zoom === 1 || fitting * zoom <= Math.min(largestCell, largestCanvas / side); zoom *= 2) {
    zoomMenu.add(new Option(`${zoom}×`, String(fitting * zoom)));
  }
  data.paths.forEach((_, i) => pathMenu.add(new Option(String(i + 1))));
  pathMenu.add(new Option("none"));
}

slider.max = String(word.length);
fillMenus();
element("ramp", HTMLElement).style.background = `linear-gradient(to right, ${RAMP.map((colour) => `rgb(${colour})`)})`;
document.addEventListener("input", showPlane);
overlay.addEventListener("pointermove", point);
overlay.addEventListener("pointerdown", point);
overlay.addEventListener("pointerleave", (event) => {
  if (event.pointerType === "touch") return; // a finger leaves as soon as it has tapped
  pointed = undefined;
  showOverlay();
});
document.addEventListener("keydown", (event) => {
  if ((event.key !== "ArrowLeft" && event.key !== "ArrowRight") || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault(); // whichever control has the focus
  slider.stepUp(event.key === "ArrowRight" ? 1 : -1);
  showPlane();
});
showPlane();
