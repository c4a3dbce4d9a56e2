/**
 * The exact chance that a path from `start` ends on each column of a classic ladder.
 * @param {number} columns
 * @param {number} rows
 * @param {number} start
 */
export function classicOdds(columns, rows, start) {
  // A gap gets a rung on a coin flip, unless the gap on its left has one.
  const rung = new Float64Array(columns - 1);
  for (let gap = 0; gap < rung.length; gap++) rung[gap] = (1 - (gap ? rung[gap - 1] : 0)) / 2;
  const odds = new Float64Array(columns);
  odds[start] = 1;
  for (let row = 0; row < rows; row++) {
    let fromLeft = 0;
    for (let gap = 0; gap < rung.length; gap++) {
      const toRight = rung[gap] * (odds[gap] - odds[gap + 1]);
      odds[gap] += fromLeft - toRight;
      fromLeft = toRight;
    }
    odds[columns - 1] += fromLeft;
  }
  return odds;
}
