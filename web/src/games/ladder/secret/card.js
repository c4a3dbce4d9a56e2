/** One person's covered result: their character runs down a small ladder, and the card at its foot turns. */

import { needStyles } from "../../../ui/assets.js";
import { characterNode } from "../../../ui/character.js";
import { h, reducedMotion, svg } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { paintPlayer } from "../../../ui/players.js";
import { play } from "../../../ui/sound.js";
import { peek } from "./peek.js";

/** @import { SecretDraw } from "./draw.js" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

needStyles("games/ladder/secret/card.css");

// The same picture for everyone, so that the run tells an onlooker nothing. card.css has its keyframes.
const LADDER = "M20 0V100M100 0V100M180 0V100M100 25H180M20 50H100M100 75H180";
const PATH = "M100 0V25H180V75H100V100";
const RUN_MS = 1100;

/**
 * The result is in the page only while the card is open.
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {SecretDraw} draw
 * @param {string} player
 */
export function resultCard(scope, context, draw, player) {
  const ladder = svg(
    "svg",
    { viewBox: "0 0 200 100", "aria-hidden": "true" },
    svg("path", { d: LADDER }),
    svg("path", { d: PATH, class: "trail", pathLength: 1 }),
  );
  const runner = characterNode(player, "calm", 72);
  runner.classList.add("secret-runner");
  const face = h("div", { class: "secret-face", "aria-live": "polite" });
  const track = h("div", { class: "secret-track" }, ladder, runner);
  const node = paintPlayer(h("div", { class: "secret-card" }, track, face), player);
  /** The look that is under way or on show. An answer to any other is dropped. @type {{ result?: string } | null} */
  let look = null;

  /** Rejects with the hub's refusal, and then stays covered. */
  async function open() {
    if (look) return;
    const asked = {};
    show(asked);
    const run = new Promise((resolve) => setTimeout(resolve, reducedMotion() ? 0 : RUN_MS));
    try {
      const [result] = await Promise.all([peek(context, draw.round(), player), run]);
      if (look !== asked) return;
      show({ result });
      play("flip");
    } catch (error) {
      if (look === asked) show(null);
      throw error;
    }
  }

  /** @param {typeof look} next */
  function show(next) {
    look = next;
    scope.update();
  }

  /** @param {string} result */
  function faceOf(result) {
    const { text, player: drawn } = draw.shown(result);
    return [
      h("span", {}, t(drawn ? "ladder.you_drew" : "ladder.yours"), " "),
      ...(drawn ? [characterNode(drawn, "cheer", 110)] : []),
      h("strong", { "data-long": text.length > 10 }, text),
    ];
  }

  const cover = () => show(null);
  const state = () => (!look ? "covered" : look.result === undefined ? "opening" : "open");
  scope.bind(state, (name) => (node.dataset.state = name));
  scope.bind(
    () => [look?.result, draw.names()],
    ([result]) =>
      face.replaceChildren(
        ...(result === undefined ? [h("b", { "aria-hidden": "true" }, "?")] : faceOf(result)),
      ),
  );
  // A phone that is put down, or its list of open apps, must not show the result.
  scope.listen(document, "visibilitychange", cover);
  scope.listen(window, "beforeprint", cover);
  return { node, open, cover, state };
}
