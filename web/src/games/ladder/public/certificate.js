/** The printable certificate of a public draw. */

import { api } from "../../../net/api.js";
import { toast } from "../../../ui/announce.js";
import { needStyles } from "../../../ui/assets.js";
import { openLiveDialog } from "../../../ui/dialog.js";
import { button, h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { pathOf, shortDigest } from "../../../ui/record/check-mark.js";
import { exactTime, publicProof } from "../../../ui/record/public-proof.js";
import { publicLink } from "../../../ui/share.js";
import { seenRound } from "../../../verify/notes.js";
import { findFault } from "../../../verify/record.js";
import { isOrder } from "../outcomes.js";
import { drawsNames } from "../rules/odds.js";
import { whyAgain } from "../views/heading.js";
import { entriesOf, roundsBefore } from "./entries.js";
import { termsList } from "./terms.js";

/** @import { RoundSummary } from "sadari/protocol" */
/** @import { PublicDraw } from "./draw.js" */
/** @import { Seen } from "../../../verify/notes.js" */
/** @import { Scope } from "../../../ui/scope.js" */

needStyles("games/ladder/public/certificate.css");

const MAX_IN_ONE_COLUMN = 12;

/**
 * Shows the certificate, which is all that the page prints while it is open. A round that fails its check has none.
 * @param {Scope} scope
 * @param {PublicDraw} draw
 */
export async function openCertificate(scope, draw) {
  const round = draw.round();
  const seen = seenRound(round.room, round.number);
  const [fault, history] = await Promise.all([
    findFault(round, seen),
    draw.isOnHub ? api(`rooms/${round.room}/rounds`) : null,
  ]);
  if (scope.closed) return;
  if (fault) return toast(t("record.fails"));
  const sheet = certificate(draw, seen, history?.rounds ?? null);
  const dialog = openLiveDialog(scope, t("public.certificate"), (part) => {
    // A dialog is cut off after one page, so a copy outside it is printed.
    const copy = h("div", { class: "printed-certificate" }, sheet.cloneNode(true));
    document.body.append(copy);
    document.body.classList.add("prints-certificate");
    part.onClose(() => {
      copy.remove();
      document.body.classList.remove("prints-certificate");
    });
    return h(
      "div",
      { class: "stack" },
      button(t("record.print"), () => print(), "primary"),
      sheet,
    );
  });
  dialog.classList.add("certificate-dialog");
}

/**
 * @param {PublicDraw} draw
 * @param {Seen | null} seen
 * @param {RoundSummary[] | null} rounds The room's, which a file does not have.
 */
function certificate(draw, seen, rounds) {
  const [round, names] = [draw.round(), draw.names()];
  const [isRanked, isNames] = [isOrder(round), drawsNames(round)];
  const rows = entriesOf(round, names).map(({ name, result }) =>
    isNames
      ? h("li", {}, h("bdi", {}, name), " → ", h("strong", {}, result))
      : h("li", {}, h("strong", {}, result), " ", h("bdi", {}, name)),
  );
  const again = whyAgain(round, draw.room());
  const isChanged = names.some((name, lane) => name !== round.names[lane]);
  /** @type {[string, string][]} */
  const link = draw.isOnHub ? [[t("certificate.link"), publicLink(`/r/${pathOf(round)}`)]] : [];
  return h(
    "article",
    { class: "certificate" },
    h(
      "header",
      {},
      h("p", {}, t("certificate.title")),
      h("h2", {}, draw.title()),
      h("p", {}, t("record.round", { number: round.number })),
      again && h("strong", { class: "error" }, again),
    ),
    termsList(draw, [t("certificate.earlier"), earlierRounds(round.number, rounds)], ...link),
    publicProof(round, { beacon: draw.beacon, due: draw.due, seen }),
    h("h3", {}, t(isRanked ? "public.ranking" : "certificate.results")),
    h(
      "ol",
      {
        class: `certificate-results ${rows.length > MAX_IN_ONE_COLUMN ? "long" : ""}`,
        "data-ranked": isRanked,
      },
      ...rows,
    ),
    isChanged && h("p", { class: "hint" }, t("certificate.names")),
    h("p", { class: "hint" }, t("certificate.made", { when: exactTime(Date.now()) })),
  );
}

/**
 * @param {number} number
 * @param {RoundSummary[] | null} rounds
 */
function earlierRounds(number, rounds) {
  if (number === 1) return t("certificate.first");
  if (!rounds) return t("certificate.unknown", { count: number - 1 });
  const { cancelled, finished } = roundsBefore(rounds, number);
  const items = cancelled.map(({ number, label, ended_at, fingerprint }) => {
    const facts = [
      t("record.round", { number }),
      label,
      exactTime(Number(ended_at)),
      shortDigest(fingerprint),
    ];
    return h("li", {}, facts.filter(Boolean).join(" · "));
  });
  return h(
    "div",
    {},
    items.length
      ? h("strong", { class: "error" }, t("certificate.cancelled", { count: items.length }))
      : t("certificate.none_cancelled"),
    items.length > 0 && h("ul", {}, ...items),
    finished > 0 && h("p", {}, t("certificate.finished", { count: finished })),
  );
}
