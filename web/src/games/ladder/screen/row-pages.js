/** Splits a list of rows that is too long for a projector or an overlay into pages. */

import { pager } from "./pager.js";

/** @import { Scope } from "../../../ui/scope.js" */
/** @typedef {ReturnType<typeof rowPages>} RowPages */

/** @param {Scope} scope */
export function rowPages(scope) {
  /** @type {HTMLElement[]} */
  let rows = [];
  /** The first row of each page. */
  let starts = [0];
  const { controls, turn, setCount } = pager(scope, (page) => showRows(starts[page], starts[page + 1]));
  /** @param {HTMLElement | undefined} row */
  const groupOf = (row) => row?.closest("section");

  /** Shows these rows alone, each under its group's heading. */
  function showRows(first = 0, end = rows.length) {
    const shown = new Set(rows.slice(first, end).map(groupOf));
    rows.forEach((row, at) => {
      row.toggleAttribute("hidden", at < first || at >= end);
      groupOf(row)?.toggleAttribute("hidden", !shown.has(groupOf(row)));
    });
  }

  /**
   * Where the page that begins at `first` ends. It splits no group that could begin a page of its own.
   * @param {number} first
   * @param {() => boolean} fits
   */
  function endOfPage(first, fits) {
    let [end, spills] = [first + 1, rows.length + 1];
    while (spills - end > 1) {
      const middle = (end + spills) >> 1;
      showRows(first, middle);
      if (fits()) end = middle;
      else spills = middle;
    }
    const groupStart = rows.findIndex((row) => groupOf(row) === groupOf(rows[end]));
    return groupStart > first ? groupStart : end;
  }

  return {
    controls,
    turn,

    /**
     * Makes one page of a sheet if it fits, and else as few as do.
     * @param {HTMLElement} sheet
     * @param {() => boolean} fits
     */
    split(sheet, fits) {
      rows = [...sheet.querySelectorAll("li")];
      starts = [0];
      showRows();
      if (!fits()) {
        for (let end = endOfPage(0, fits); end < rows.length; end = endOfPage(end, fits)) starts.push(end);
      }
      setCount(starts.length);
    },

    /** Shows every row again, to be measured. */
    join: () => showRows(),
  };
}
