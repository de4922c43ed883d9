// @ts-check
"use strict";

/**
 * A signed part of a move's reach, relative to the piece: a box of rows and columns, or,
 * if it has a slope, a diagonal from row top to row bottom.
 * @typedef {{sign: number, top: number, left: number, bottom: number, right: number, slope: number}} Region
 */

/**
 * Returns regions that cover each cell in reach once, and the others not at all.
 * @param {string} move in its canonical spelling
 * @param {number} far more than the board's longer side
 * @returns {Region[]}
 */
function regionsOf(move, far) {
  /** @type {(sign: number, down: number, across: number, slope?: number) => Region} */
  const centred = (sign, down, across, slope = 0) => ({ sign, top: -down, left: -across, bottom: down, right: across, slope });
  /** @type {(sign: number, a: number, b: number) => Region[]} */
  const leaps = (sign, a, b) => {
    const all = [[a, b], [b, a]].flatMap(([x, y]) => [[x, y], [x, -y], [-x, y], [-x, -y]]);
    const distinct = new Map(all.map((leap) => [leap.join(), leap]));
    return [...distinct.values()].map(([x, y]) => ({ sign, top: x, left: y, bottom: x, right: y, slope: 0 }));
  };

  const [name, argument] = (move === "king" ? "queen:1" : move === "knight" ? "leaper:1,2" : move).split(":");
  const [reach, other] = (argument ?? String(far)).split(",").map((n) => Math.min(Number(n), far));
  const self = centred(-1, 0, 0);
  const lines = [centred(1, 0, reach), self, centred(1, reach, 0), self];
  const diagonals = [centred(1, reach, 0, 1), self, centred(1, reach, 0, -1), self];
  switch (name) {
    case "unicorn":
      return [centred(1, far, far), centred(-1, 1, far), centred(-1, far, 1), centred(1, 1, 1), ...leaps(-1, 2, 2)];
    case "leaper":
      return leaps(1, reach, other);
    default:
      return [...(name === "bishop" ? [] : lines), ...(name === "rook" ? [] : diagonals)];
  }
}

/**
 * @param {Region[]} regions
 * @param {number} down
 * @param {number} across
 * @returns {boolean}
 */
function reaches(regions, down, across) {
  let cover = 0;
  for (const { sign, top, left, bottom, right, slope } of regions) {
    const inColumns = slope ? across === down * slope : left <= across && across <= right;
    if (inColumns && top <= down && down <= bottom) cover += sign;
  }
  return cover > 0;
}
