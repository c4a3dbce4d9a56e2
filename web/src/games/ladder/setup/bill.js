/** The controls of a bill: its total and its currency. */

/** @import { Draft } from "./presets.js" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { needWords } from "../../../ui/assets.js";
import { CURRENCIES, currencyOf } from "../../../ui/currencies.js";
import { h } from "../../../ui/dom.js";
import { language, t } from "../../../ui/i18n.js";
import { drawsWithoutHost } from "../state.js";
import { readAmount, writeAmount } from "./amount.js";

needWords("bill");

/**
 * Half-typed text such as `48,0` is no mistake yet, so a flaw is named only on leaving the box or drawing.
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {ReturnType<typeof import("../../../ui/form.js").field>} box The field for the total.
 * @param {() => Draft} readDraft
 * @param {(changes: Partial<Draft>, typing?: boolean) => void} edit
 */
export function billControls(scope, context, box, readDraft, edit) {
  const { control } = box;
  // Some Linux systems add a variant, as in `en-US@posix`, which `Intl` refuses.
  const [locale] = navigator.language.split("@");
  const names = new Intl.DisplayNames([language()], { type: "currency" });
  const currency = () => readDraft().currency || currencyOf(locale);
  const options = [...new Set([...CURRENCIES, currency()])].map((value) =>
    h("option", { value }, `${value} · ${names.of(value)}`),
  );
  const picker = h("select", { class: "currency", "aria-label": t("bill.currency") }, ...options);

  /** @param {string} chosen */
  function read(chosen) {
    const amount = readAmount(control.value, chosen, locale);
    const bill = "total" in amount ? { ...amount, locale: language() } : null;
    const billFlaw = "flaw" in amount && control.value.trim() ? amount.flaw : "";
    edit({ total: control.value, currency: amount.currency, bill, billFlaw }, true);
  }

  function complain() {
    const { billFlaw } = readDraft();
    box.setError(billFlaw ? t(`error.result_invalid.total_${billFlaw}`) : "");
  }

  function changeCurrency() {
    const amount = readAmount(control.value, picker.value, locale);
    // A typed sign would overrule the choice, so it goes.
    if (amount.currency !== picker.value)
      control.value = "total" in amount ? writeAmount(amount, locale) : control.value.replace(/[^\d.,]/g, "");
    read(picker.value);
    complain();
  }

  scope.listen(control, "input", () => read(currency()));
  scope.listen(control, "change", complain);
  scope.listen(picker, "change", changeCurrency);
  scope.bind(readDraft, ({ total, bill }) => {
    const text = total || (bill ? writeAmount(bill, locale) : "");
    if (control.value !== text) control.value = text;
    picker.value = currency();
  });
  control.setAttribute("placeholder", t("bill.example"));
  control.after(picker);
  scope.onClose(() => picker.remove());
  scope.text(box.hint, () => t(drawsWithoutHost(context.state) ? "bill.hint.once" : "bill.hint"));
  return box.node;
}
