/** Starting a draw from the Big screen. */

import { errorText } from "../../../net/refusal.js";
import { toast } from "../../../ui/announce.js";
import { button } from "../../../ui/dom.js";
import { startDraw, startLabel, startProblem } from "../setup/start.js";

/**
 * The Big screen's button that starts the draw, once there are players enough.
 * @type {import("../../../ui/context.js").View}
 */
export function startButton(scope, context) {
  const draw = button("", start, "primary big");

  async function start() {
    draw.disabled = true;
    await startDraw(context).catch((error) => toast(errorText(error)));
    draw.disabled = false;
  }

  scope.text(draw, () => startLabel(context.state));
  return scope.show(draw, () => startProblem(context.state)?.reason !== "too_few");
}
