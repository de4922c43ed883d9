// @ts-check
"use strict";

/** Works out the counts of one direction when they are asked for. A page could not hold them all. */
class Counts {
  /** Only every so many planes are kept, which bounds both memory and the work of stepping back. */
  static KEEP_EVERY = 8;

  /**
   * @param {string[]} board
   * @param {string} word in the order of the walk
   * @param {Region[]} regions
   * @param {bigint} modulus 0 for none
   * @param {string[]} totals batch's own, for each letter
   */
  constructor(board, word, regions, modulus, totals) {
    this.board = board;
    this.word = word;
    this.regions = regions;
    this.modulus = modulus;
    this.totals = totals;
    /** @type {bigint[][]} */
    this.kept = [];
    /** @type {bigint[]} */
    this.plane = [];
    this.index = -1;
    /** Once a total differs from batch's, no count may be shown. */
    this.disagrees = false;
  }

  /**
   * Works towards a letter's plane for a moment, and returns it if that was enough.
   * @param {number} index
   * @returns {bigint[] | undefined}
   */
  approach(index) {
    const nearest = Math.min(Math.floor(index / Counts.KEEP_EVERY), this.kept.length - 1);
    if (this.index > index || this.index < nearest * Counts.KEEP_EVERY) {
      this.plane = this.kept[nearest];
      this.index = nearest * Counts.KEEP_EVERY;
    }
    for (const until = performance.now() + 20; this.index < index && performance.now() < until; ) {
      this.step();
    }
    return this.index === index ? this.plane : undefined;
  }

  step() {
    const letter = this.word[++this.index];
    const sumOver = this.index === 0 ? undefined : this.summer();
    /** @type {(n: bigint) => bigint} */
    const reduce = (n) => (this.modulus ? n % this.modulus : n);
    let total = 0n;
    this.plane = this.board.flatMap((row, r) =>
      Array.from(row, (held, c) => {
        if (held !== letter) return 0n;
        let count = sumOver ? 0n : 1n;
        if (sumOver) {
          for (const region of this.regions) count += region.sign > 0 ? sumOver(region, r, c) : -sumOver(region, r, c);
        }
        total += count;
        return reduce(count);
      }),
    );
    this.disagrees ||= String(reduce(total)) !== this.totals[this.index];
    if (this.index % Counts.KEEP_EVERY === 0) this.kept[this.index / Counts.KEEP_EVERY] = this.plane;
  }

  /**
   * Returns a function that adds up a region of the current plane from prefix sums.
   * @returns {(region: Region, r: number, c: number) => bigint}
   */
  summer() {
    const { plane } = this;
    const rows = this.board.length;
    const cols = this.board[0].length;
    /** @type {bigint[][]} indexed by slope + 1; slope 0 is the summed-area table */
    const tables = [];
    /** @type {(slope: number, r: number, c: number) => bigint} */
    const at = (slope, r, c) => (r < 0 || c < 0 || c >= cols ? 0n : tables[slope + 1][r * cols + c]);
    for (const slope of new Set(this.regions.map((region) => region.slope))) {
      const table = (tables[slope + 1] = /** @type {bigint[]} */ ([]));
      for (let r = 0; r < rows; r++) {
        for (let c = 0, run = 0n; c < cols; c++) {
          run = slope ? plane[r * cols + c] : run + plane[r * cols + c];
          table.push(run + at(slope, r - 1, c - slope));
        }
      }
    }
    return ({ top, left, bottom, right, slope }, r, c) => {
      if (slope) {
        const down = Math.min(bottom, rows - 1 - r, slope > 0 ? cols - 1 - c : c);
        return at(slope, r + down, c + down * slope) - at(slope, r + top - 1, c + (top - 1) * slope);
      }
      const [r0, r1] = [Math.max(r + top, 0), Math.min(r + bottom, rows - 1)];
      const [c0, c1] = [Math.max(c + left, 0), Math.min(c + right, cols - 1)];
      if (r0 > r1 || c0 > c1) return 0n;
      if (r0 === r1 && c0 === c1) return plane[r0 * cols + c0];
      return at(0, r1, c1) - at(0, r0 - 1, c1) - at(0, r1, c0 - 1) + at(0, r0 - 1, c0 - 1);
    };
  }
}
