/** A room's totals, and every round with its outcome, the newest first. */

import { games } from "../../games/registry.js";
import { api } from "../../net/api.js";
import { timeOf } from "../../net/clock.js";
import { errorText } from "../../net/refusal.js";
import { needStyles, needWords, withAssets } from "../../ui/assets.js";
import { button, h } from "../../ui/dom.js";
import { language, t } from "../../ui/i18n.js";
import { noteCard, roundCard } from "./cards.js";
import { newestFirst } from "./entries.js";
import { totalsCharts } from "./totals.js";

/** @import { RoomSnapshot, RoomTotals, RoundList, State } from "sadari/protocol" */
/** @import { PageContext } from "../../ui/context.js" */
/** @import { Scope } from "../../ui/scope.js" */

needWords("history");
needWords("record");
needStyles("pages/record.css", "pages/history/history.css");

const ENTRIES_AT_A_TIME = 30;

/**
 * @param {Scope} scope
 * @param {PageContext} context
 */
export function historyPage(scope, { room }) {
  const head = h("div", { class: "stack record-head" }, h("h1", {}, t("page.history")));
  const node = h("div", { class: "page stack record-page history" }, head);

  async function load() {
    /** @type {[RoomTotals, RoundList]} */
    const [totals, list] = await Promise.all([api(`rooms/${room}/totals`), api(`rooms/${room}/rounds`)]);
    // The room is read last, so that it knows of any draw that those two already count.
    /** @type {[RoomSnapshot, number]} */
    const [{ state }, now] = await Promise.all([api(`rooms/${room}`), serverTime()]);
    const playsForMs = (await playedUntil(state)) - now;
    if (!scope.closed) show(list, totals, state, playsForMs);
  }

  /** @type {(list: RoundList, totals: RoomTotals, state: State, playsForMs: number) => void} */
  function show({ rounds, notes = [], expires_at }, totals, state, playsForMs) {
    if (state.title) head.append(h("p", { class: "record-lead" }, state.title));
    const entries = newestFirst(rounds, notes);
    if (!entries.length) return head.append(h("p", {}, t("history.empty")));
    let isPlaying = playsForMs > 0;
    if (isPlaying) {
      const stop = scope.every(playsForMs, () => {
        stop();
        isPlaying = false;
        scope.update();
      });
    }
    const list = h("ol", { class: "stack history-list" });
    const older = button(t("history.older"), () => showMore().querySelector("a")?.focus());
    const charts = h("div", { class: "history-totals" });

    function showMore() {
      const cards = entries
        .splice(0, ENTRIES_AT_A_TIME)
        .map((entry) =>
          "kind" in entry
            ? noteCard(entry, state)
            : roundCard(scope, entry, state, () => isPlaying && entry.number === state.round?.number),
        );
      list.append(...cards);
      older.hidden = !entries.length;
      scope.update();
      return cards[0];
    }

    const waiting = () => h("p", { class: "hint" }, t("history.totals_wait"));
    scope.bind(
      () => isPlaying,
      (hides) => charts.replaceChildren(...(hides ? [waiting()] : totalsCharts(totals))),
    );
    const day = new Date(expires_at).toLocaleDateString(language(), { dateStyle: "long" });
    const heading = h("div", { class: "row spread" }, h("h2", {}, t("history.rounds")), csvLink(state.room));
    const small = h("p", { class: "hint" }, `${t("history.intro")} ${t("history.expires", { day })}`);
    node.append(
      h(
        "div",
        { class: "history-parts" },
        charts,
        h("section", { class: "stack" }, heading, list, older, small),
      ),
    );
    showMore();
  }

  load().catch((error) => head.append(h("p", { class: "notice", role: "alert" }, errorText(error))));
  return node;
}

/** Screens play a draw by the server's clock, which this device's may differ from. */
async function serverTime() {
  return timeOf(await fetch("/healthz", { cache: "no-store" }).catch(() => null));
}

/** The time until which screens are still showing the last round, although it has ended. @param {State} state */
async function playedUntil({ round }) {
  if (round?.status !== "finished") return 0;
  return (await withAssets(games[round.game].load.summary())).playedUntil?.(round) ?? 0;
}

/** @param {string} room */
function csvLink(room) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const query = new URLSearchParams({ lang: language() });
  if (timeZone && timeZone !== "Etc/Unknown") query.set("zone", timeZone);
  const file = { href: `/api/rooms/${room}/history.csv?${query}`, download: "sadari-history.csv" };
  return h("a", { class: "button small", ...file }, t("history.csv"));
}
