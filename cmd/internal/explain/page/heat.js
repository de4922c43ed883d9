// @ts-check
"use strict";

// The lower canvas: each cell's shade, letter and count.

/** The least size of a cell, in pixels, that has room for its letter, and for its count too. */
const LETTERED = 14;
const NUMBERED = 32;

/**
 * Returns one of the colours of page.css, which follow the user's colour scheme.
 * @param {string} name
 * @returns {string}
 */
function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/**
 * Sizes and clears a canvas, and returns a pen that measures in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {View} view
 * @returns {CanvasRenderingContext2D}
 */
function penFor(canvas, view) {
  const [width, height] = [view.width, view.height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  Object.assign(canvas.style, { width: `${view.width}px`, height: `${view.height}px` });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, view.width, view.height);
  return Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineCap: "round" });
}

/** A letter's shades, as a picture with one pixel for each cell. */
class HeatMap {
  /** @param {Uint8Array} shades */
  constructor(shades) {
    this.shades = shades;
    /** Red, green, blue and alpha for each shade. */
    this.palette = HeatMap.palette();
    const pixels = new ImageData(cols, rows);
    const [words, paletteWords] = [pixels.data, this.palette].map((bytes) => new Uint32Array(bytes.buffer));
    shades.forEach((shade, at) => (words[at] = paletteWords[shade]));
    this.picture = Object.assign(document.createElement("canvas"), { width: cols, height: rows });
    this.picture.getContext("2d")?.putImageData(pixels, 0, 0);
  }

  /** @returns {Uint8ClampedArray} */
  static palette() {
    const strip = Object.assign(document.createElement("canvas"), { width: 256, height: 1 });
    const pen = /** @type {CanvasRenderingContext2D} */ (strip.getContext("2d"));
    const ramp = pen.createLinearGradient(1, 0, 256, 0);
    const stops = colour("ramp").split(",");
    stops.forEach((stop, i) => ramp.addColorStop(i / (stops.length - 1), stop.trim()));
    Object.assign(pen, { fillStyle: ramp }).fillRect(1, 0, 255, 1);
    Object.assign(pen, { fillStyle: colour("dead") }).fillRect(0, 0, 1, 1);
    return pen.getImageData(0, 0, 256, 1).data;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {View} view
   * @param {bigint[] | undefined} counts
   */
  draw(pen, view, counts) {
    const { size, origin, visible } = view;
    const { top, left } = visible;
    const [across, down] = [visible.right - left + 1, visible.bottom - top + 1];
    const [x, y] = [origin.x + left * size, origin.y + top * size];
    pen.imageSmoothingEnabled = size * devicePixelRatio < 1; // or a lone live cell could vanish
    pen.drawImage(this.picture, left, top, across, down, x, y, across * size, down * size);
    if (size < LETTERED) return;

    pen.fillStyle = colour("paper");
    for (let i = 0; i <= across; i++) pen.fillRect(Math.round(x + i * size - 0.5), y, 1, down * size);
    for (let i = 0; i <= down; i++) pen.fillRect(x, Math.round(y + i * size - 0.5), across * size, 1);

    const deadInk = colour("dead-ink");
    /** @type {(font: string, height: number, textOf: (at: number) => string) => void} */
    const writeInCells = (font, height, textOf) => {
      pen.font = font;
      for (let row = top; row <= visible.bottom; row++) {
        for (let col = left; col <= visible.right; col++) {
          const shade = this.shades[row * cols + col];
          pen.fillStyle = shade === 0 ? deadInk : this.inkOn(shade);
          pen.fillText(textOf(row * cols + col), origin.x + (col + 0.5) * size, origin.y + (row + height) * size);
        }
      }
    };
    const numbered = size >= NUMBERED;
    writeInCells(`${Math.round(size * (numbered ? 0.36 : 0.6))}px system-ui, sans-serif`, numbered ? 0.38 : 0.54, (at) => letters[at]);
    if (!numbered || !counts) return;
    const font = `${Math.round(clamp(size / 7, 10, 17))}px system-ui, sans-serif`;
    const room = Math.floor((size - 4) / Object.assign(pen, { font }).measureText("0").width);
    writeInCells(font, 0.76, (at) => (this.shades[at] ? shorten(remainder(counts[at]), room) : ""));
  }

  /**
   * @param {number} shade
   * @returns {string} black or white, whichever is easier to read
   */
  inkOn(shade) {
    const [red, green, blue] = this.palette.subarray(4 * shade);
    return 0.3 * red + 0.59 * green + 0.11 * blue > 125 ? "#000" : "#fff";
  }
}
