/** What a public draw adds to its ladder once it is drawn: one's own result, the list and the certificate. */

import { errorText } from "../../../net/refusal.js";
import { toast } from "../../../ui/announce.js";
import { openLiveDialog } from "../../../ui/dialog.js";
import { button, h } from "../../../ui/dom.js";
import { oneAtATime } from "../../../ui/double-tap.js";
import { t } from "../../../ui/i18n.js";
import { isOrder } from "../outcomes.js";
import { openCertificate } from "./certificate.js";
import { entrantList, ownText } from "./list.js";

/** @import { PublicDraw } from "./draw.js" */
/** @import { Scope } from "../../../ui/scope.js" */

/**
 * It is there from the start, so that the board does not move when the result arrives.
 * @param {Scope} scope
 * @param {PublicDraw} draw
 * @param {() => boolean} isOver Whether every path has arrived.
 */
export function resultBar(scope, draw, isOver) {
  const isRanked = isOrder(draw.round());
  const listName = t(isRanked ? "public.ranking" : "public.find_result");
  const own = h("p", { class: "public-own", role: "status" });
  const [list, certificate] = [
    button(listName, openList, "small"),
    button(t("public.certificate"), oneAtATime(certify), "small"),
  ];

  function openList() {
    openLiveDialog(scope, listName, (part, close) => {
      const hint = isRanked && h("p", {}, t("public.ranking.hint"));
      const entrants = entrantList(part, draw, () => {
        close();
        scope.update();
      });
      return h("div", { class: "stack" }, hint, entrants);
    });
  }

  async function certify() {
    await openCertificate(scope, draw).catch((error) => toast(errorText(error)));
  }

  scope.bind(
    () => [isOver(), draw.own(), draw.names()],
    ([isKnown]) => {
      own.textContent = (isKnown && ownText(draw)) || t("record.public");
      list.disabled = certificate.disabled = !isKnown;
    },
  );
  return h("div", { class: "row public-bar" }, own, h("div", { class: "row" }, list, certificate));
}
