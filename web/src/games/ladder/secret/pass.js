/** Passes the host's screen round those without a device: a name, their result, the cover, and the next name. */

import { errorText } from "../../../net/refusal.js";
import { needStyles } from "../../../ui/assets.js";
import { openLiveDialog } from "../../../ui/dialog.js";
import { button, h, keyedList, setText } from "../../../ui/dom.js";
import { field } from "../../../ui/form.js";
import { t } from "../../../ui/i18n.js";
import { resultCard } from "./card.js";
import { isSeen, nextUnseen } from "./looks.js";

/** @import { SecretDraw } from "./draw.js" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

needStyles("games/ladder/secret/pass.css");

// After each step the button is off for this long, so that a second press shows nobody else's result.
const PAUSE_MS = 1000;
const NOBODY = -1;

/**
 * @param {Scope} parent
 * @param {RoomContext} context
 * @param {SecretDraw} draw
 */
export function passRound(parent, context, draw) {
  const dialog = openLiveDialog(parent, t("secret.pass"), (scope, close) => {
    const after = (/** @type {number} */ from) => nextUnseen(draw.withoutDevice(), draw.looks(), from);
    let lane = after(NOBODY);
    const place = h("div", { class: "secret-turn" });
    const chooser = personChooser(scope, draw, () => lane, go);

    /** @param {number} next */
    function go(next) {
      lane = next;
      scope.update();
    }

    // Someone who takes their seat on a device of their own no longer needs a turn.
    scope.onUpdate(() => {
      if (lane !== NOBODY && !draw.withoutDevice().includes(lane)) lane = after(lane);
    });
    scope.rebuild(
      () => lane,
      (part, current) => {
        const hadFocus = place.contains(document.activeElement);
        const parts =
          current === NOBODY
            ? [h("h3", {}, t("secret.pass.done")), button(t("secret.pass.finish"), close, "big")]
            : turn(part, context, draw, current, () => go(after(current)));
        place.replaceChildren(...parts);
        if (hadFocus) place.querySelector("button")?.focus();
      },
    );
    return h("div", { class: "stack" }, place, chooser);
  });
  dialog.classList.add("secret-pass");
  // A key that is held down would otherwise go through everyone.
  dialog.addEventListener("keydown", (event) => {
    if (event.repeat && event.target instanceof HTMLButtonElement) event.preventDefault();
  });
}

/**
 * One person's turn.
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {SecretDraw} draw
 * @param {number} lane
 * @param {() => void} done
 */
function turn(scope, context, draw, lane, done) {
  const card = resultCard(scope, context, draw, draw.players[lane]);
  const name = () => ({ name: draw.names()[lane] });
  const step = button("", press, "primary big");
  const problem = h("p", { class: "error", role: "alert" });
  let [isPaused, timer] = [true, 0];
  const isOff = () => isPaused || card.state() === "opening";

  function press() {
    if (isOff()) return;
    setText(problem, "");
    if (card.state() === "open") done();
    else card.open().catch((error) => setText(problem, errorText(error)));
  }

  scope.bind(card.state, () => {
    clearTimeout(timer);
    isPaused = true;
    timer = setTimeout(() => {
      isPaused = false;
      scope.update();
    }, PAUSE_MS);
  });
  scope.set(step, "ariaDisabled", () => String(isOff()));
  scope.text(step, () =>
    card.state() === "covered" ? t("secret.pass.show", name()) : t("secret.pass.cover"),
  );
  const title = scope.text(h("h3", { "aria-live": "polite" }), () => t("secret.pass.only", name()));
  return [title, card.node, step, problem];
}

/**
 * The menu for skipping someone who is away, or for a second look.
 * @param {Scope} scope
 * @param {SecretDraw} draw
 * @param {() => number} current
 * @param {(lane: number) => void} choose
 */
function personChooser(scope, draw, current, choose) {
  const menu = h("select");
  menu.addEventListener("change", () => choose(Number(menu.value)));
  const { node, hint } = field(t("secret.pass.whose"), menu);
  const showOptions = keyedList(menu, String, (/** @type {number} */ lane) => {
    const option = h("option", { value: lane });
    const fill = () => setText(option, `${draw.names()[lane]}${isSeen(draw.looks()[lane]) ? " ✓" : ""}`);
    return { node: option, fill };
  });
  scope.bind(
    () => [draw.withoutDevice(), current(), draw.looks(), draw.names()],
    ([lanes, lane]) => {
      showOptions(lanes);
      menu.value = String(lane);
    },
  );
  hint.textContent = t("secret.pass.hint");
  return node;
}
