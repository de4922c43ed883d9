// @ts-check
"use strict";

// What batch hands the page. The Go types pageData, shadedPlane and region describe each field.

/**
 * @typedef {{top: number, bottom: number, left: number, right: number, slope: number}} Region
 * @typedef {{live: number, total: string, least: string, most: string, low: number, high: number, shades: string}} Plane
 * @typedef {{
 *   board: string[], word: string, regions: Region[], modulus: string,
 *   paths: number[][][], here: Plane[], finish: Plane[],
 * }} Data
 * @typedef {{row: number, col: number}} Cell counted from 0
 */

/** @type {<T extends HTMLElement>(id: string, kind: new () => T) => T} */
const element = (id, kind) => {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
};

/** @type {(n: number, least: number, most: number) => number} */
const clamp = (n, least, most) => Math.max(least, Math.min(n, most));

/** @type {Data} */
const data = JSON.parse(element("data", HTMLScriptElement).text);
const { word } = data;
const rows = data.board.length;
const cols = data.board[0].length;
/** The board's letters, row after row. Shades and counts are in the same order. */
const letters = data.board.join("");
/** It is 0 for an exact count. */
const modulus = BigInt(data.modulus);

/**
 * Returns a shade for each cell of the board. A plane has them only for the cells with its letter.
 * @param {Plane} plane
 * @param {string} letter
 * @returns {Uint8Array}
 */
function unpackShades(plane, letter) {
  const packed = atob(plane.shades);
  const shades = new Uint8Array(letters.length);
  for (let at = 0, next = 0; at < letters.length; at++) {
    if (letters[at] === letter) shades[at] = packed.charCodeAt(next++);
  }
  return shades;
}

/**
 * Returns the part of a region that is on the board for a piece on a cell, in rows and columns.
 * @param {Region} region
 * @param {number} row
 * @param {number} col
 * @returns {Region | undefined}
 */
function placeRegion(region, row, col) {
  const { slope } = region;
  let top = Math.max(row + region.top, 0);
  let bottom = Math.min(row + region.bottom, rows - 1);
  let left = Math.max(col + region.left, 0);
  let right = Math.min(col + region.right, cols - 1);
  if (slope) {
    const atFirstColumn = row + region.top - slope * (col + region.left);
    const atLastColumn = atFirstColumn + slope * (cols - 1);
    top = Math.max(top, Math.min(atFirstColumn, atLastColumn));
    bottom = Math.min(bottom, Math.max(atFirstColumn, atLastColumn));
    left = right = slope * (top - atFirstColumn);
  }
  return top <= bottom && left <= right ? { top, bottom, left, right, slope } : undefined;
}

/**
 * @param {Cell} cell
 * @returns {Region[]} all that the piece reaches from the cell
 */
function reachOf(cell) {
  return data.regions.flatMap((region) => placeRegion(region, cell.row, cell.col) ?? []);
}
