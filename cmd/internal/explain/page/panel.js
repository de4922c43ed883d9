// @ts-check
"use strict";

// The words beside the board.

/**
 * One letter in one direction, with what is known of its counts.
 * @typedef {object} Step
 * @property {number} index of the letter, from 0
 * @property {boolean} finishing whether it counts the ways to finish, and not those to get here
 * @property {Plane} plane
 * @property {HeatMap} heat
 * @property {Counts} counter
 * @property {bigint[]} [counts] missing while they are being worked out
 */

/** A word of the statements' length takes at most three lines. */
const LONGEST_WRAPPED = 80;

const underModulus = modulus ? ` (modulo\u00a0${modulus})` : "";

/**
 * Leaves an unchanged text alone, so that a screen reader does not say it again.
 * @param {string} id
 * @param {string} text
 */
function say(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Offers all digits of a count, below the text that abridges it.
 * @param {string} id of that text
 * @param {string} digits
 */
function offerWhole(id, digits) {
  const details = element(`${id}-whole`, HTMLDetailsElement);
  const whole = /** @type {HTMLElement} */ (details.lastElementChild);
  details.hidden = digits.length <= MOST_DIGITS;
  if (whole.textContent !== digits) whole.textContent = digits; // or a selection would be lost
}

function abridgeAnswer() {
  const digits = element("answer", HTMLElement).textContent ?? "";
  say("answer", abridge(digits));
  offerWhole("answer", digits);
}

function spellWord() {
  const strip = element("word", HTMLElement);
  strip.classList.toggle("long", word.length > LONGEST_WRAPPED);
  strip.replaceChildren(...Array.from(word, (letter, index) => {
    const span = Object.assign(document.createElement("span"), { textContent: letter });
    span.dataset.position = String(index + 1);
    return span;
  }));
}

/**
 * Returns the index of the first letter that no walk reaches, or -1, and a note for it.
 * Walks from the word's end die at a letter of their own.
 * @param {boolean} finishing
 * @returns {{fatal: number, note: string}}
 */
function deathOf(finishing) {
  const fatal = finishing ? data.finish.map((plane) => plane.live).lastIndexOf(0) : data.here.map((plane) => plane.live).indexOf(0);
  if (fatal === (finishing ? word.length - 1 : 0)) return { fatal, note: "not on the board" };
  return { fatal, note: finishing ? "no walk can finish from here" : "the last walk dies here" };
}

/**
 * Marks the current letter, the fatal one and those beyond it.
 * @param {Step} step
 */
function markWord({ index, finishing }) {
  const strip = element("word", HTMLElement);
  const spans = strip.querySelectorAll("span");
  const { fatal, note } = deathOf(finishing);
  spans.forEach((span, at) => {
    Object.assign(span, at === fatal ? { id: "death", title: note } : { id: "", title: "" });
    span.classList.toggle("current", at === index);
    span.classList.toggle("unreached", (finishing ? data.finish : data.here)[at].live === 0);
  });
  say("fate", index === fatal ? note : "");
  // The fatal letter's own offset is where it sticks, so letters are placed by their number.
  strip.scrollLeft = (strip.scrollWidth * (index + 0.5)) / word.length - strip.clientWidth / 2;
}

/** @param {Step} step */
function describeStep({ index, plane }) {
  const position = `Letter ${index + 1} of ${word.length}: ${word[index]}`;
  say("position", position);
  element("step", HTMLInputElement).setAttribute("aria-valuetext", position);
  say("totals", `${plane.live} live ${plane.live === 1 ? "cell" : "cells"}, total ${abridge(plane.total)}${underModulus}`);
  offerWhole("totals", plane.total);
  say("least", plane.least);
  say("most", plane.most);
  element("legend", HTMLElement).style.visibility = plane.live ? "" : "hidden";
}

/**
 * @param {Step} step
 * @param {Cell} cell
 * @returns {string}
 */
function describeCell(step, cell) {
  const inReach = reachOf(cell).reduce((sum, { top, bottom, left, right }) => sum + (bottom - top + 1) * (right - left + 1), 0);
  const ways = step.finishing ? "Ways to finish from here" : "Ways to get here";
  const place = `Row ${cell.row + 1}, column ${cell.col + 1}: ${data.board[cell.row][cell.col]}`;
  return `${place} · ${inReach} in reach\n${ways}: ${describeCount(step, cell.row * cols + cell.col)}`;
}

/**
 * Returns the digits of a cell's true count, or none if they are not known.
 * @param {Step} step
 * @param {Cell} cell
 * @returns {string}
 */
function wholeCount({ counter, counts }, { row, col }) {
  return counts && counter.inFull && !counter.disagrees ? String(counts[row * cols + col]) : "";
}

/**
 * @param {Step} step
 * @param {number} at
 * @returns {string}
 */
function describeCount({ index, plane, heat, counter, counts }, at) {
  const shade = heat.shades[at];
  if (shade === 0) return letters[at] === word[index] ? "0" : `0, as its letter is not ${word[index]}`;
  if (counter.disagrees) return `${boundsOf(plane, shade)}; the page's own count differs from batch's, which is a bug`;
  if (!counts) return `counting…\nIn full: ${boundsOf(plane, shade)}`;
  if (!modulus) return abridge(String(counts[at]));
  const inFull = counter.inFull ? abridge(String(counts[at])) : boundsOf(plane, shade);
  const isWhole = counter.inFull ? counts[at] < modulus : 10 ** plane.high < Number(modulus) / 2;
  return remainder(counts[at]) + underModulus + (isWhole ? "" : `\nIn full: ${inFull}`);
}
