// @ts-check
"use strict";

/** From few to many: it gets darker all the way, so it reads without colour vision too. */
const RAMP = [[255, 237, 160], [253, 174, 97], [227, 94, 70], [160, 32, 96], [62, 15, 92]];
const DEAD = "#eef0f3";
const PATH = "#0057d9";
const REACH = "#00915a";
/** The least size of a cell, in pixels, that has room for a letter. */
const LETTERED = 13;

const SHADE_COLOURS = Array.from({ length: 256 }, (_, shade) => {
  if (shade === 0) return DEAD;
  const place = ((shade - 1) / 254) * (RAMP.length - 1);
  const stop = Math.min(Math.floor(place), RAMP.length - 2);
  return `rgb(${RAMP[stop].map((from, i) => Math.round(from + (RAMP[stop + 1][i] - from) * (place - stop)))})`;
});

/**
 * Sizes and clears a canvas, and returns a pen that measures in cells.
 * @param {HTMLCanvasElement} canvas
 * @param {string[]} board
 * @param {number} size of a cell, in pixels
 * @returns {CanvasRenderingContext2D}
 */
function penFor(canvas, board, size) {
  const [width, height] = [board[0].length * size, board.length * size];
  const dots = Math.max(width, height) <= 2000 ? Math.round(size * devicePixelRatio) : size;
  Object.assign(canvas, { width: board[0].length * dots, height: board.length * dots });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(dots, dots);
  return pen;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string[]} board
 * @param {Uint8Array} shades one for each cell
 * @param {number} size
 */
function drawHeat(pen, board, shades, size) {
  const cols = board[0].length;
  const gap = size >= LETTERED ? 1 / size : 0;
  shades.forEach((shade, at) => {
    pen.fillStyle = SHADE_COLOURS[shade];
    pen.fillRect(at % cols, Math.floor(at / cols), 1 - gap, 1 - gap);
  });
  if (size < LETTERED) return;
  pen.scale(1 / size, 1 / size); // browsers enlarge fonts below a least size
  Object.assign(pen, { font: `${Math.round(size * 0.55)}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
  shades.forEach((shade, at) => {
    const [r, c] = [Math.floor(at / cols), at % cols];
    pen.fillStyle = shade === 0 ? "#8a93a3" : shade > 120 ? "#fff" : "#1d2330";
    pen.fillText(board[r][c], (c + 0.5) * size, (r + 0.53) * size);
  });
}

/**
 * Draws a path: the moves next to the current letter in bold, and that letter's cell ringed.
 * @param {CanvasRenderingContext2D} pen
 * @param {number[][]} path rows and columns, from 1
 * @param {number} index
 * @param {number} size
 */
function drawPath(pen, path, index, size) {
  const radius = Math.max(0.42, 6 / size);
  /** @type {(width: number) => void} */
  const strokeWithHalo = (width) => {
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: (width + 2) / size, lineCap: "round" }).stroke();
    Object.assign(pen, { strokeStyle: PATH, lineWidth: width / size }).stroke();
  };
  /** @type {(cells: number[][], width: number) => void} */
  const join = (cells, width) => {
    pen.beginPath();
    cells.slice(1).forEach(([r1, c1], i) => {
      // Stop short of the centres, so that the letters stay readable.
      const [r0, c0] = cells[i];
      const inset = 0.3 / Math.hypot(r1 - r0, c1 - c0);
      pen.moveTo(c0 - 0.5 + (c1 - c0) * inset, r0 - 0.5 + (r1 - r0) * inset);
      pen.lineTo(c1 - 0.5 - (c1 - c0) * inset, r1 - 0.5 - (r1 - r0) * inset);
    });
    strokeWithHalo(width);
  };
  join(path, 1);
  join(path.slice(Math.max(0, index - 1), index + 2), 3);
  pen.beginPath();
  pen.arc(path[index][1] - 0.5, path[index][0] - 0.5, radius, 0, 2 * Math.PI);
  strokeWithHalo(3);
}

/**
 * Marks the cell under the pointer, and those that the piece reaches from it.
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} from
 * @param {number[][]} cells
 * @param {number} size
 */
function drawReach(pen, from, cells, size) {
  const outlined = size >= LETTERED;
  Object.assign(pen, { strokeStyle: REACH, fillStyle: REACH + "70", lineWidth: 2 / size });
  for (const [r, c] of cells) {
    if (outlined) pen.strokeRect(c + 0.08, r + 0.08, 0.82, 0.82);
    else pen.fillRect(c, r, 1, 1);
  }
  pen.strokeStyle = "#000";
  pen.strokeRect(from[1], from[0], 1, 1);
}
