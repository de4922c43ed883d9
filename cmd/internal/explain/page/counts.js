// @ts-check
"use strict";

/** Works out the counts of one direction when they are asked for. A page could not hold them all. */
class Counts {
  /** Only every so many planes are kept, which bounds both memory and the work of stepping back. */
  static KEEP_EVERY = 4;
  /** With more counts than this, a puzzle that has a modulus is counted only under it. */
  static MOST_IN_FULL = 250_000;
  /** The work is cut into slices of this many milliseconds, so that the page stays responsive. */
  static SLICE = 10;

  /**
   * @param {string} word in the order of the walk
   * @param {Plane[]} planes batch's own, in the same order
   */
  constructor(word, planes) {
    this.word = word;
    this.planes = planes;
    this.inFull = !modulus || planes.reduce((sum, plane) => sum + plane.live, 0) <= Counts.MOST_IN_FULL;
    /** @type {bigint[][]} */
    this.kept = [];
    /** The counts after the letter at index. @type {bigint[]} */
    this.counts = [];
    this.index = -1;
    /** The step that is under way. @type {Generator<void, void> | undefined} */
    this.work = undefined;
    /** Once a total differs from batch's, no count may be shown. */
    this.disagrees = false;
  }

  /**
   * Works towards a letter's counts for a moment, and returns them if that was enough.
   * @param {number} index
   * @returns {bigint[] | undefined}
   */
  approach(index) {
    const nearest = Math.min(Math.floor(index / Counts.KEEP_EVERY), this.kept.length - 1);
    if (this.index > index || this.index < nearest * Counts.KEEP_EVERY) {
      this.counts = this.kept[nearest];
      this.index = nearest * Counts.KEEP_EVERY;
      this.work = undefined;
    }
    const until = performance.now() + Counts.SLICE;
    while (this.index < index && performance.now() < until) {
      this.work ??= this.step();
      if (this.work.next().done) this.work = undefined;
    }
    return this.index === index ? this.counts : undefined;
  }

  /**
   * Counts the next letter, and pauses after each row.
   * @returns {Generator<void, void>}
   */
  *step() {
    const index = this.index + 1;
    const sums = new RegionSums(this.counts);
    if (index > 0) yield* sums.prepare();
    /** @type {bigint[]} */
    const counts = new Array(rows * cols).fill(0n);
    let total = 0n;
    for (let row = 0; row < rows; row++) {
      for (let col = 0; col < cols; col++) {
        if (letters[row * cols + col] !== this.word[index]) continue;
        const count = index === 0 ? 1n : sums.inReachOf(row, col);
        counts[row * cols + col] = this.inFull ? count : count % modulus;
        total += count;
      }
      yield;
    }
    this.disagrees ||= String(remainder(total)) !== this.planes[index].total;
    this.counts = counts;
    this.index = index;
    if (index % Counts.KEEP_EVERY === 0) this.kept[index / Counts.KEEP_EVERY] = counts;
  }
}

/** @type {(count: bigint) => bigint} */
const remainder = (count) => (modulus ? count % modulus : count);

/** Adds up the counts in any region with a few lookups, from prefix sums. */
class RegionSums {
  /** @param {bigint[]} counts */
  constructor(counts) {
    this.counts = counts;
    /**
     * By slope + 1. For slope 0, a cell has the sum of the box from the board's corner to it.
     * Otherwise it has the sum of its diagonal from the top down to it.
     * @type {bigint[][]}
     */
    this.tables = [];
  }

  /** @returns {Generator<void, void>} */
  *prepare() {
    for (const slope of new Set(data.regions.map((region) => region.slope))) {
      /** @type {bigint[]} */
      const table = [];
      this.tables[slope + 1] = table;
      for (let row = 0; row < rows; row++) {
        for (let col = 0, run = 0n; col < cols; col++) {
          run = slope ? this.counts[row * cols + col] : run + this.counts[row * cols + col];
          table.push(run + this.upTo(slope, row - 1, col - slope));
        }
        yield;
      }
    }
  }

  /**
   * @param {number} slope
   * @param {number} row
   * @param {number} col
   * @returns {bigint}
   */
  upTo(slope, row, col) {
    return row < 0 || col < 0 || col >= cols ? 0n : this.tables[slope + 1][row * cols + col];
  }

  /**
   * @param {number} row
   * @param {number} col
   * @returns {bigint}
   */
  inReachOf(row, col) {
    let sum = 0n;
    for (const region of data.regions) {
      const placed = placeRegion(region, row, col);
      if (!placed) continue;
      const { top, bottom, left, right, slope } = placed;
      if (slope) sum += this.upTo(slope, bottom, left + slope * (bottom - top)) - this.upTo(slope, top - 1, left - slope);
      else sum += this.upTo(0, bottom, right) - this.upTo(0, top - 1, right) - this.upTo(0, bottom, left - 1) + this.upTo(0, top - 1, left - 1);
    }
    return sum;
  }
}
