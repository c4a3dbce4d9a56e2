/** The time until the scheduled draw, and why one did not take place. */

/** @import { View } from "../../../ui/context.js" */

import { needStyles, needWords } from "../../../ui/assets.js";
import { h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { moment, ownZone, repetition, timeLeft } from "../setup/times.js";

needWords("schedule");
needStyles("games/ladder/lobby/notes.css");

const TICK_MS = 250;

/** @type {View} */
export function countdown(scope, context) {
  const [clock, when] = [h("p", { role: "timer" }), h("p", { class: "hint" })];
  const notice = h("p", { class: "notice", role: "status" });
  const dueAt = () => context.state.next_draw_at;

  scope.text(clock, () => (dueAt() ? timeLeft(Number(dueAt()) - context.now()) : ""));
  scope.bind(
    () => [context.state.schedule, dueAt(), context.state.skipped_draw],
    ([schedule, at, skipped]) => {
      const parts = [at && moment(at), schedule && repetition(schedule, ownZone())];
      when.textContent = parts.filter(Boolean).join(" · ");
      notice.textContent = skipped
        ? t(`schedule.skipped.${skipped.reason}`, { time: moment(skipped.due_at) })
        : "";
      notice.hidden = !notice.textContent;
    },
  );
  scope.every(TICK_MS, scope.update);
  return h("div", { class: "draw-note countdown" }, clock, when, notice);
}
