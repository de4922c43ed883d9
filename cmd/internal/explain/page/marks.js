// @ts-check
"use strict";

// The upper canvas: what changes as the pointer moves, and the row and column numbers.
// Marks have a white rim, so that they show on dark shades too.

const PATH_COLOUR = "#0057d9";
const REACH_COLOUR = "#00a35f";

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} strokeStyle
 * @param {number} lineWidth
 * @param {number} [rim]
 */
function strokeWithRim(pen, strokeStyle, lineWidth, rim = 1) {
  Object.assign(pen, { strokeStyle: "#fff", lineWidth: lineWidth + 2 * rim }).stroke();
  Object.assign(pen, { strokeStyle, lineWidth }).stroke();
}

/**
 * Outlines the piece's reach, for cells that have no room for a dot.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Region[]} reach
 */
function outlineReach(pen, { size, origin }, reach) {
  /**
   * Returns the offset of the line before a row or column. The board's rim is passed at a distance, to hide none of it.
   * @type {(index: number, count: number) => number}
   */
  const edge = (index, count) => index * size + (index === 0 ? -3 : index === count ? 3 : 0);
  pen.beginPath();
  for (const { top, bottom, left, right, slope } of reach) {
    if (slope) {
      const [x, y, length] = [origin.x + (left + 0.5) * size, origin.y + (top + 0.5) * size, (bottom - top) * size];
      pen.moveTo(x, y);
      pen.lineTo(x + slope * length, y + length);
    } else {
      const [x, y] = [edge(left, cols), edge(top, rows)];
      pen.rect(origin.x + x, origin.y + y, edge(right + 1, cols) - x, edge(bottom + 1, rows) - y);
    }
  }
  Object.assign(pen, { strokeStyle: REACH_COLOUR, lineWidth: 1.5 }).stroke();
}

/**
 * Puts a dot in each cell of the piece's reach.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Region[]} reach
 */
function dotReach(pen, { size, origin, visible }, reach) {
  const dot = Math.round(clamp(size / 8, 3, 8));
  /** @type {(fillStyle: string, rim: number) => void} */
  const dots = (fillStyle, rim) => {
    pen.fillStyle = fillStyle;
    for (const { top, bottom, left, right, slope } of reach) {
      for (let row = Math.max(top, visible.top); row <= Math.min(bottom, visible.bottom); row++) {
        const shift = slope * (row - top);
        for (let col = Math.max(left + shift, visible.left); col <= Math.min(right + shift, visible.right); col++) {
          const [x, y] = [origin.x + (col + 0.94) * size - dot, origin.y + (row + 0.07) * size].map(Math.round);
          pen.fillRect(x - rim, y - rim, dot + 2 * rim, dot + 2 * rim);
        }
      }
    }
  };
  dots("#fff", 1);
  dots(REACH_COLOUR, 0);
}

/**
 * Draws a path: the moves next to the current letter in bold, and that letter's cell ringed.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {number[][]} path rows and columns, from 1
 * @param {number} index
 */
function drawPath(pen, view, path, index) {
  const { size, origin } = view;
  const points = path.map(([row, col]) => ({ x: origin.x + (col - 0.5) * size, y: origin.y + (row - 0.5) * size }));
  /** @type {(points: {x: number, y: number}[], width: number) => void} */
  const join = (points, width) => {
    pen.beginPath();
    points.slice(1).forEach((to, i) => {
      // Stop short of the centres, so that the letters and counts stay readable.
      const from = points[i];
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      const inset = (0.38 * size) / Math.hypot(dx, dy);
      pen.moveTo(from.x + dx * inset, from.y + dy * inset);
      pen.lineTo(to.x - dx * inset, to.y - dy * inset);
    });
    strokeWithRim(pen, PATH_COLOUR, width);
  };
  join(points, 1);
  join(points.slice(Math.max(0, index - 1), index + 2), 3);
  const side = Math.max(size - 6, 10);
  pen.beginPath();
  pen.roundRect(points[index].x - side / 2, points[index].y - side / 2, side, side, Math.max(side / 5, 5));
  strokeWithRim(pen, PATH_COLOUR, 2.5);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Cell} cell
 * @param {number} width of the frame's line
 */
function drawFrame(pen, view, cell, width) {
  const { x, y } = view.centreOf(cell);
  const side = Math.max(view.size, 10) + width;
  pen.beginPath();
  pen.rect(x - side / 2, y - side / 2, side, side);
  strokeWithRim(pen, "#000", width, Math.min(width, 2));
}

/**
 * Numbers the rows and columns, along the board's edges or, once those are out of view, the screen's.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Cell | undefined} marked the cell whose numbers stand out
 */
function drawRulers(pen, view, marked) {
  const { size, origin, visible } = view;
  const [paper, faint, ink] = [colour("paper"), colour("faint"), colour("ink")];
  const rowsAt = Math.max(origin.x, View.RULER_WIDTH) - View.RULER_WIDTH / 2;
  const colsAt = Math.max(origin.y, View.RULER_HEIGHT) - View.RULER_HEIGHT / 2;
  pen.font = "11px system-ui, sans-serif";
  pen.fillStyle = paper;
  if (origin.x < View.RULER_WIDTH) pen.fillRect(0, 0, View.RULER_WIDTH, view.height);
  if (origin.y < View.RULER_HEIGHT) pen.fillRect(0, 0, view.width, View.RULER_HEIGHT);

  /** @type {(first: number, last: number, standsOut: number | undefined, room: number, pointOf: (index: number) => number[]) => void} */
  const number = (first, last, standsOut, room, pointOf) => {
    const every = [1, 2, 5, 10, 20, 50, 100, 200].find((step) => step * size >= room) ?? 500;
    for (let index = first; index <= last; index++) {
      const [x, y] = pointOf(index);
      const text = String(index + 1);
      if (x < View.RULER_WIDTH && y < View.RULER_HEIGHT) continue;
      if (index === standsOut) {
        const width = pen.measureText(text).width + 6;
        Object.assign(pen, { fillStyle: ink }).fillRect(x - width / 2, y - 8, width, 15);
        Object.assign(pen, { fillStyle: paper }).fillText(text, x, y);
      } else if ((index + 1) % every === 0 && Math.abs(index - (standsOut ?? Infinity)) * size >= room) {
        Object.assign(pen, { fillStyle: faint }).fillText(text, x, y);
      }
    }
  };
  number(visible.top, visible.bottom, marked?.row, 16, (row) => [rowsAt, origin.y + (row + 0.5) * size]);
  number(visible.left, visible.right, marked?.col, 8 + 7 * String(cols).length, (col) => [origin.x + (col + 0.5) * size, colsAt]);
}
