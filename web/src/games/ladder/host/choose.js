/** The host's dialog for revealing by name or by result. */

import { openDialog } from "../../../ui/dialog.js";
import { h } from "../../../ui/dom.js";
import { field, form } from "../../../ui/form.js";
import { t } from "../../../ui/i18n.js";
import { withRecordNames } from "../views/people.js";

/** @import { Reveal } from "sadari/protocol" */
/** @import { RoomContext } from "../../../ui/context.js" */

/**
 * @param {import("../../../ui/scope.js").Scope} scope
 * @param {RoomContext} context
 * @param {import("../views/ladder-view.js").LadderView} view
 */
export function openChooser(scope, context, view) {
  const { number, results } = view.subject.round;
  const submit = () => h("button", { type: "submit", class: "button" }, t("draw.reveal"));
  const box = h("input", { name: "who", autocomplete: "off", autocapitalize: "off", enterkeyhint: "go" });
  const byName = field(t("draw.who"), box, submit());
  byName.hint.textContent = t("draw.who_hint");
  const menu = h(
    "select",
    {},
    ...[...new Set(results)].map((result) => h("option", { value: result }, result)),
  );
  const byResult = field(t("draw.who_got"), menu, submit());

  /** @type {(asker: typeof byName, whom: Pick<Reveal, "who" | "results">) => Promise<void>} */
  const reveal = (asker, whom) =>
    context
      .send({ type: "reveal", round: number, skip_rungs: true, ...whom })
      .then(() => dialog.close(), asker.refuse);

  function revealTyped() {
    const who = withRecordNames(box.value, view.subject);
    // One who is out already gets no second reveal, so point them out instead.
    const known = view.rows.find(({ lane }) => view.subject.round.names[lane] === who.trim());
    if (known) view.board.spotlight(known.lane);
    return reveal(byName, { who });
  }

  const indexes = () => [...results.keys()].filter((index) => results[index] === menu.value);
  const dialog = openDialog(
    t("draw.choose_title"),
    form(revealTyped, byName.node),
    form(() => reveal(byResult, { results: indexes() }), byResult.node),
  );
  scope.onClose(() => dialog.close());
  box.focus();
}
