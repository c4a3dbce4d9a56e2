/** A round or a note in the History page's list. */

import { games } from "../../games/registry.js";
import { api } from "../../net/api.js";
import { errorText } from "../../net/refusal.js";
import { withAssets } from "../../ui/assets.js";
import { h } from "../../ui/dom.js";
import { language, t } from "../../ui/i18n.js";
import { paintPlayer, shownName } from "../../ui/players.js";
import { glanceAt, groupsOf } from "./entries.js";

/** @import { HistoryNote, RoundSummary, State } from "sadari/protocol" */
/** @import { Group } from "../../ui/record/summary.js" */
/** @import { Scope } from "../../ui/scope.js" */

/**
 * The whole card is the link to the round, or to the room while it is still being played.
 * @param {Scope} scope
 * @param {RoundSummary} round
 * @param {State} state
 * @param {() => boolean} isPlaying Whether screens have yet to show how it ended.
 */
export function roundCard(scope, round, state, isPlaying) {
  const { number, status, label, redraw_of } = round;
  const isPublic = round.beacon_at != null;
  const link = h("a", {}, `${t("record.round", { number })} · ${label || t(`game.${round.game}`)}`);
  const live = stamp(t("history.running"));
  const cancelled = round.end_reason === "seed_replaced" ? t("history.seed_replaced") : t("record.cancelled");
  const outcome = h("div", { class: "history-outcome" });
  const facts = [
    // A public draw starts when it is announced, which may be weeks before it is drawn.
    dateOf((isPublic && round.ended_at) || round.started_at),
    t("history.players", { count: round.players }),
    round.scheduled && t("history.scheduled"),
  ];

  scope.bind(
    () => status === "running" || isPlaying(),
    (isLive) => {
      link.href = isLive ? `/r/${state.room}` : `/r/${state.room}/rounds/${number}`;
      live.hidden = !isLive;
      if (isLive) outcome.replaceChildren(t("history.watch"));
      // A public draw that was cancelled never had an outcome.
      else if (!isPublic || status !== "cancelled") showOutcome(scope, outcome, round, state);
    },
  );
  return h(
    "li",
    { class: "card stack", "data-status": status },
    h(
      "div",
      { class: "row" },
      h("h3", {}, link),
      live,
      status === "cancelled" && stamp(cancelled, "bad"),
      redraw_of != null && stamp(t("record.redraw_of", { number: redraw_of }), "bad"),
      isPublic && stamp(t("record.public")),
      round.mode === "classic" && stamp(t("record.classic")),
    ),
    outcome,
    h("p", { class: "hint" }, facts.filter(Boolean).join(" · ")),
  );
}

/**
 * @param {HistoryNote} note
 * @param {State} state
 */
export function noteCard({ kind, at, label, reason, picks }, state) {
  const groups = groupsOf(picks, (player, name) => shownName(state, player, name));
  const what = kind === "skipped" ? t(`history.skipped.${reason}`) : t("history.last_pick");
  return h(
    "li",
    { class: "card stack", "data-note": kind },
    h("h3", {}, [label, what].filter(Boolean).join(" · ")),
    // A note has no page of its own, so it names everyone.
    groups.length > 0 && h("div", { class: "history-outcome" }, ...groups.map(lineOf)),
    h("p", { class: "hint" }, dateOf(at)),
  );
}

/**
 * The list itself names winners and those who were picked. Any other draw is read when its card comes near.
 * @param {Scope} scope
 * @param {HTMLElement} node
 * @param {RoundSummary} round
 * @param {State} state
 */
function showOutcome(scope, node, round, state) {
  const { winner, picks = [], picked = [] } = round;
  /** @type {(player: string, name: string) => string} */
  const shown = (player, name) => shownName(state, player, name);
  node.replaceChildren();
  if (winner && round.status === "finished") {
    const result = round.mode === "survival" ? t("history.survived") : t("history.first");
    node.append(...outcomeOf(groupsOf([{ ...winner, result }], shown)));
  } else if (picks.length) {
    node.append(...outcomeOf(groupsOf(picks, shown), (picked.length || round.players) - picks.length));
  } else if (games[round.game].outcomes) {
    whenNear(scope, node, () => fetchOutcome(node, round, state));
  } else if (round.status === "finished") node.append(t("history.no_winner"));
}

/** @type {(node: HTMLElement, round: RoundSummary, state: State) => Promise<void>} */
async function fetchOutcome(node, { game, number }, state) {
  try {
    const [record, { summarize }] = await Promise.all([
      number === state.round?.number ? state.round : api(`rooms/${state.room}/rounds/${number}`),
      withAssets(games[game].load.summary()),
    ]);
    node.replaceChildren(...outcomeOf(summarize(record, state).groups));
  } catch (error) {
    node.replaceChildren(h("span", { class: "hint" }, errorText(error)));
  }
}

/** @type {(groups: Group[], unlisted?: number) => HTMLElement[]} */
function outcomeOf(groups, unlisted) {
  const { lines, more } = glanceAt(groups, unlisted);
  return [...lines.map(lineOf), ...andMore(more)];
}

/** @param {Group & { more?: number }} group */
function lineOf({ title, people, more = 0 }) {
  const names = people.map(({ player, name }) => paintPlayer(h("bdi", { class: "chip" }, name), player));
  const spaced = [...names, ...andMore(more)].flatMap((part) => [" ", part]);
  return h("p", { class: people.length === 1 && "single" }, h("strong", {}, title), ...spaced);
}

/** @param {number} count */
const andMore = (count) => (count ? [h("span", { class: "hint" }, t("record.and_more", { count }))] : []);

/** @type {(scope: Scope, node: HTMLElement, action: () => unknown) => void} */
function whenNear(scope, node, action) {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      action();
    },
    { rootMargin: "600px" },
  );
  observer.observe(node);
  scope.onClose(() => observer.disconnect());
}

/** @type {(text: string, kind?: string) => HTMLElement} */
const stamp = (text, kind = "") => h("span", { class: `stamp ${kind}` }, text);

/** @param {number} ms */
const dateOf = (ms) => new Date(ms).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
