/** The ways in which an ended round leaves the page: Share, the Save menu and the printout. */

import { toast } from "../announce.js";
import { needStyles, needWords, withAssets } from "../assets.js";
import { button, h } from "../dom.js";
import { oneAtATime } from "../double-tap.js";
import { language, t } from "../i18n.js";
import { reloadIfMissing } from "../reload.js";
import { publicLink, shareText } from "../share.js";
import { shortDigest } from "./check-mark.js";

/** @import { Round } from "sadari/protocol" */
/** @import { Roster } from "../players.js" */
/** @import { Scope } from "../scope.js" */
/** @import { Summary } from "./summary.js" */

/**
 * @typedef {object} Source
 * @property {() => string} lines The results as they go into a chat.
 * @property {() => Roster & { title?: string }} room
 * @property {() => readonly number[]} [order] The lanes in the order shown, where the viewer can choose it.
 * @property {() => Summary | null} [summary] What the picture shows in place of the round's own results.
 */

/** @typedef {ReturnType<typeof headingOf>} Heading */

needWords("record");
needStyles("ui/record/print.css");

/**
 * @param {Scope} scope
 * @param {Round} round
 * @param {Source} source
 */
export function shareBar(scope, round, source) {
  const heading = () => headingOf(round, source.room().title);

  function text() {
    const { title, detail, link } = heading();
    return [title, detail, source.lines(), link].join("\n");
  }

  async function openMenu() {
    try {
      const { openSaveMenu } = await withAssets(import("./save-menu.js"));
      await openSaveMenu(scope, { ...source, round, heading, text });
    } catch (error) {
      reloadIfMissing(error);
      toast(t("error.unavailable"));
    }
  }

  const save = button(t("record.save"), oneAtATime(openMenu));
  save.setAttribute("aria-haspopup", "dialog");
  headPrintout(scope, heading);
  return h(
    "div",
    { class: "row exports", role: "group", "aria-label": t("record.exports") },
    button(t("share"), () => shareText(text())),
    save,
  );
}

/**
 * What tells someone who was not there which round this is.
 * @param {Round & { label?: string, redraw_of?: number | null, beacon?: unknown }} round
 * @param {string} [roomTitle]
 */
function headingOf(round, roomTitle) {
  const { room, number, game, status, fingerprint, label, redraw_of } = round;
  // A public draw starts when it is announced, which may be weeks before it is drawn.
  const drawnAt = round.beacon && round.ended_at ? round.ended_at : round.started_at;
  const details = [
    t("record.round", { number }),
    new Date(drawnAt).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" }),
    redraw_of && t("record.redraw_of", { number: redraw_of }),
    status === "cancelled" && t("record.cancelled"),
  ];
  return {
    title: [...new Set([roomTitle, label])].filter(Boolean).join(" · ") || t(`game.${game}`),
    detail: details.filter(Boolean).join(" · "),
    link: publicLink(`/r/${room}/rounds/${number}`),
    fingerprint: `${t("record.fingerprint")} ${shortDigest(fingerprint)}`,
  };
}

/**
 * Puts the heading at the top of the page on paper, also when the browser's own Print is used.
 * @param {Scope} scope
 * @param {() => Heading} heading
 */
function headPrintout(scope, heading) {
  const node = h("header", { class: "printed-heading" });

  function fill() {
    const { title, detail, link, fingerprint } = heading();
    node.replaceChildren(h("h1", {}, title), h("p", {}, `${detail} · ${fingerprint}`), h("p", {}, link));
  }

  scope.listen(window, "beforeprint", fill);
  scope.onClose(() => node.remove());
  document.body.prepend(node);
}
