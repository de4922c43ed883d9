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

/** Spells out the word, and marks the letter at which the last walk died. */
function spellWord() {
  const spans = Array.from(word, (letter) => Object.assign(document.createElement("span"), { textContent: letter }));
  if (data.diesAt) Object.assign(spans[data.diesAt - 1], { id: "death", title: "No walk reaches this letter" });
  element("word", HTMLElement).replaceChildren(...spans);
}

/** @param {Step} step */
function describeStep({ index, plane }) {
  const strip = element("word", HTMLElement);
  const current = /** @type {HTMLElement} */ (strip.children[index]);
  strip.querySelector(".current")?.classList.remove("current");
  current.classList.add("current");
  strip.scrollTop = current.offsetTop - (strip.clientHeight - current.offsetHeight) / 2;

  const position = `Letter ${index + 1} of ${word.length}: ${word[index]}`;
  say("position", position);
  say("fate", index + 1 !== data.diesAt ? "" : index === 0 ? "not on the board" : "the last walk dies here");
  element("step", HTMLInputElement).setAttribute("aria-valuetext", position);
  say("totals", `${plane.live} live ${plane.live === 1 ? "cell" : "cells"}, total ${plane.total}${underModulus}`);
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
 * @param {Step} step
 * @param {number} at
 * @returns {string}
 */
function describeCount({ index, plane, heat, counter, counts }, at) {
  const shade = heat.shades[at];
  if (shade === 0) return letters[at] === word[index] ? "0" : `0, as its letter is not ${word[index]}`;
  if (counter.disagrees) return `${boundsOf(plane, shade)}; the page's own count differs from batch's, which is a bug`;
  if (!counts) return `counting…\nIn full: ${boundsOf(plane, shade)}`;
  if (!modulus) return String(counts[at]);
  const inFull = counter.inFull ? shorten(counts[at], 24) : boundsOf(plane, shade);
  const isWhole = counter.inFull ? counts[at] < modulus : 10 ** plane.high < Number(modulus) / 2;
  return remainder(counts[at]) + underModulus + (isWhole ? "" : `\nIn full: ${inFull}`);
}
