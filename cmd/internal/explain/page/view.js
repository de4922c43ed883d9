// @ts-check
"use strict";

/**
 * The part of the board that is on the screen. An empty element of the board's size does the
 * scrolling, and the canvases behind it draw only what is in view. Lengths are in CSS pixels,
 * from the viewport's corner.
 */
class View {
  static LARGEST_FITTED = 96;
  static LARGEST = 128;
  /** A board that is only a few cells thick is not made thinner than this to fit. */
  static THINNEST = 4;
  static RULER_HEIGHT = 20;
  static RULER_WIDTH = 12 + 7 * String(rows).length;
  /** Room for the marks around a cell in the last row or column. */
  static MARGIN = 10;

  /**
   * @param {HTMLElement} viewport
   * @param {HTMLElement} extent
   */
  constructor(viewport, extent) {
    this.viewport = viewport;
    this.extent = extent;
    /** The side of a cell. */
    this.size = 1;
    this.isFitted = true;
  }

  get width() {
    return this.viewport.clientWidth;
  }

  get height() {
    return this.viewport.clientHeight;
  }

  /** Where the board's first cell starts. A board that leaves room is centred. */
  get origin() {
    return {
      x: Math.round(Math.max(View.RULER_WIDTH, (this.width - cols * this.size) / 2) - this.viewport.scrollLeft),
      y: Math.round(Math.max(View.RULER_HEIGHT, (this.height - rows * this.size) / 2) - this.viewport.scrollTop),
    };
  }

  /** The rows and columns in view. @returns {Region} */
  get visible() {
    const { x, y } = this.origin;
    return {
      top: clamp(Math.floor((View.RULER_HEIGHT - y) / this.size), 0, rows - 1),
      bottom: clamp(Math.floor((this.height - 1 - y) / this.size), 0, rows - 1),
      left: clamp(Math.floor((View.RULER_WIDTH - x) / this.size), 0, cols - 1),
      right: clamp(Math.floor((this.width - 1 - x) / this.size), 0, cols - 1),
      slope: 0,
    };
  }

  get fittedSize() {
    const width = this.viewport.offsetWidth - View.RULER_WIDTH - View.MARGIN - 1;
    const height = this.viewport.offsetHeight - View.RULER_HEIGHT - View.MARGIN - 1;
    return clamp(Math.min(width / cols, height / rows), View.THINNEST / Math.min(rows, cols), View.LARGEST_FITTED);
  }

  /**
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {{x: number, y: number}}
   */
  pointOf(pointer) {
    const box = this.viewport.getBoundingClientRect();
    return { x: pointer.clientX - box.left, y: pointer.clientY - box.top };
  }

  /**
   * @param {{x: number, y: number}} point
   * @returns {Cell | undefined}
   */
  cellAt({ x, y }) {
    const row = Math.floor((y - this.origin.y) / this.size);
    const col = Math.floor((x - this.origin.x) / this.size);
    const inView = x >= View.RULER_WIDTH && x < this.width && y >= View.RULER_HEIGHT && y < this.height;
    return inView && row >= 0 && row < rows && col >= 0 && col < cols ? { row, col } : undefined;
  }

  /**
   * @param {Cell} cell
   * @returns {{x: number, y: number}}
   */
  centreOf({ row, col }) {
    return { x: this.origin.x + (col + 0.5) * this.size, y: this.origin.y + (row + 0.5) * this.size };
  }

  /**
   * Changes the size of the cells, and keeps what is at a point in its place.
   * They get no smaller than fits the screen, so a size of 0 asks for that.
   * @param {number} size
   * @param {{x: number, y: number}} [point]
   */
  zoomTo(size, point = { x: this.width / 2, y: this.height / 2 }) {
    const across = (point.x - this.origin.x) / this.size;
    const down = (point.y - this.origin.y) / this.size;
    this.size = clamp(size, this.fittedSize, View.LARGEST);
    this.isFitted = this.size === this.fittedSize;
    this.extent.style.width = `${View.RULER_WIDTH + cols * this.size + View.MARGIN}px`;
    this.extent.style.height = `${View.RULER_HEIGHT + rows * this.size + View.MARGIN}px`;
    this.viewport.scrollBy(this.origin.x + across * this.size - point.x, this.origin.y + down * this.size - point.y);
  }

  /** @param {Cell} cell */
  centre(cell) {
    const { x, y } = this.centreOf(cell);
    this.viewport.scrollBy(x - this.width / 2, y - this.height / 2);
  }

  /**
   * Scrolls just enough to show a cell whole.
   * @param {Cell} cell
   */
  reveal(cell) {
    const { x, y } = this.centreOf(cell);
    const room = this.size / 2 + View.MARGIN;
    this.viewport.scrollBy(x - clamp(x, View.RULER_WIDTH + room, this.width - room), y - clamp(y, View.RULER_HEIGHT + room, this.height - room));
  }
}
