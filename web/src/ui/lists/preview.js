/** The dialog in which a host checks a list, and picks another reading, before any of it reaches the room. */

/** @import { ListReading } from "sadari/protocol" */
/** @import { Review, Source } from "./reading.js" */

import { MAX_PLAYERS } from "../../generated/limits.js";
import { needStyles, needWords } from "../assets.js";
import { openDialog } from "../dialog.js";
import { button, h, setText } from "../dom.js";
import { errorLine } from "../form.js";
import { hasWording, t } from "../i18n.js";
import { listErrorText, readList } from "./reading.js";
import { readingChoices } from "./readings.js";
import { repeatChoices } from "./repeats.js";
import { columnOptions, listTable } from "./table.js";

needWords("lists");
needStyles("ui/lists/preview.css");

/**
 * @param {Review} review
 * @returns {Promise<string[] | null>} The accepted entries. A name that still repeats is another person.
 */
export function openPreview({ list, roster, signal }) {
  const doubts = h("p");
  const problem = errorLine();
  const table = listTable(change);
  const readings = readingChoices(change);
  const guidance = h("div", { class: "stack list-guidance" }, readings.node, doubts);
  const hasHeads = !Array.isArray(list) && columnOptions(list.reading).size > 0;
  const repeats = roster && repeatChoices(roster, summarize);
  const outcome = h("ol", { class: "list-entries", tabindex: 0, "aria-label": t("list.outcome") });
  const accept = button("", finish, "primary");
  const cancel = button(t("cancel"), () => dialog.close());
  let entries = Array.isArray(list) ? list : list.reading.entries;
  /** Counts the readings asked for, so that a late answer cannot replace a newer one. */
  let asked = 0;
  /** @type {string[] | null} */
  let accepted = null;

  const kept = () => repeats?.apply(entries) ?? entries;

  /** @param {ListReading} reading */
  function show(reading) {
    entries = reading.entries;
    // Fewer words than before must not draw the heads up from under a finger.
    if (hasHeads) guidance.style.minHeight = `${guidance.getBoundingClientRect().height}px`;
    const keys = reading.doubts.map((doubt) => `list.doubt.${doubt}`).filter(hasWording);
    setText(doubts, [...keys, "list.private"].map((key) => t(key)).join(" "));
    table.show(reading);
    readings.show(reading);
    summarize();
  }

  function summarize() {
    repeats?.show(entries);
    table.node.classList.toggle("before-question", hasHeads && repeats?.node.hidden === false);
    const shown = kept();
    const label = !roster ? "list.use" : shown.length > 0 ? "list.add" : "list.add.nobody";
    outcome.replaceChildren(...shown.slice(0, MAX_PLAYERS).map((entry) => h("li", {}, h("bdi", {}, entry))));
    outcome.hidden = shown.length === 0 || Array.isArray(list);
    setText(accept, t(label, { count: shown.length }));
  }

  /** @param {Record<string, string>} query */
  async function change(query) {
    const request = ++asked;
    const { source } = /** @type {{ source: Source }} */ (list);
    accept.ariaDisabled = "true";
    setText(problem, "");
    try {
      const reading = await readList(source, query);
      if (request === asked) show(reading);
    } catch (error) {
      if (request === asked) setText(problem, listErrorText(error));
    }
    if (request === asked) accept.ariaDisabled = "false";
  }

  function finish() {
    if (accept.ariaDisabled === "true") return;
    accepted = kept();
    dialog.close();
  }

  // A question about a name comes before the table, which on a phone would push it out of sight.
  // Above heads that choose a column it would move them, so there it follows a shorter table.
  const body = hasHeads ? [table.node, repeats?.node] : [repeats?.node, table.node];
  const parts = Array.isArray(list) ? [repeats?.node] : [guidance, ...body];
  const footer = h(
    "div",
    { class: "list-footer" },
    problem,
    outcome,
    h("div", { class: "row" }, accept, cancel),
  );
  const dialog = openDialog(t("list.check"), ...parts, footer);
  dialog.classList.add("list-preview");
  if (Array.isArray(list)) summarize();
  else show(list.reading);
  signal.addEventListener("abort", () => dialog.close());
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(accepted)));
}
