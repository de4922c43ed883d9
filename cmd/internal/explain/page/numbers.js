// @ts-check
"use strict";

// Counts in words. No digit here is a guess: a count is cut short, never rounded, and one
// that is not known exactly is given as two bounds.

/**
 * Writes a count in at most so many characters, as in 1.23e14.
 * @param {bigint} count
 * @param {number} room
 * @returns {string} empty if it cannot fit
 */
function shorten(count, room) {
  const digits = String(count);
  if (digits.length <= room) return digits;
  const exponent = `e${digits.length - 1}`;
  const decimals = room - exponent.length - 2;
  if (decimals > 0) return `${digits[0]}.${digits.slice(1, 1 + decimals)}${exponent}`;
  return room > exponent.length ? digits[0] + exponent : "";
}

/** A count can have thousands of digits. One with more than this many is abridged. */
const MOST_DIGITS = 40;

/**
 * Writes a count whole, or else as its two ends and its length.
 * @param {string} digits
 * @returns {string}
 */
function abridge(digits) {
  return digits.length <= MOST_DIGITS ? digits : `${digits.slice(0, 12)}…${digits.slice(-12)} (${digits.length}\u00a0digits)`;
}

/**
 * Says what a live cell's shade proves about its true count.
 * @param {Plane} plane
 * @param {number} shade
 * @returns {string}
 */
function boundsOf({ low, high }, shade) {
  const logError = 1e-11;
  /** @type {(step: number) => number} */
  const logAt = (step) => low + (high - low) * clamp(step / 254, 0, 1);
  /** @type {(log: number, inwards: (n: number) => number, outwards: (n: number) => number) => string} */
  const write = (log, inwards, outwards) => {
    if (log < 9) return String(inwards(10 ** log)); // a count is whole
    const hundredths = outwards(100 * 10 ** (log % 1));
    return hundredths === 1000 ? `1.00e${Math.floor(log) + 1}` : `${(hundredths / 100).toFixed(2)}e${Math.floor(log)}`;
  };
  const least = write(logAt(shade - 1.5) - logError, Math.ceil, Math.floor);
  const most = write(logAt(shade - 0.5) + logError, Math.floor, Math.ceil);
  return least === most ? least : `between ${least} and ${most}`;
}
