/** The dialog that makes a quick ladder for a number of people. */

import { MIN_LADDER_PLAYERS } from "../../generated/limits.js";
import { noteQuickRoom } from "../../net/keys.js";
import { makeRoom } from "../../net/new-room.js";
import { errorText } from "../../net/refusal.js";
import { needStyles, needWords } from "../../ui/assets.js";
import { characterNode } from "../../ui/character.js";
import { openDialog } from "../../ui/dialog.js";
import { button, h, setText } from "../../ui/dom.js";
import { errorLine } from "../../ui/form.js";
import { t } from "../../ui/i18n.js";
import { navigate } from "../../ui/navigation.js";

needWords("quick");
needStyles("pages/quick/quick.css");

/** As many as have a character's name in `quick.names`. */
const MAX_LANES = 10;

export function openQuickChooser() {
  const problem = errorLine();
  const numbers = h("div", { class: "quick-numbers" });
  for (let count = MIN_LADDER_PLAYERS; count <= MAX_LANES; count++) {
    const number = button(String(count), () => make(count), "big");
    number.ariaLabel = t("quick.people", { count });
    number.prepend(characterNode(`p${count}`, "calm", 40));
    numbers.append(number);
  }
  const dialog = openDialog(t("quick.count"), numbers, problem);

  /** @param {number} quick */
  async function make(quick) {
    if (numbers.ariaBusy === "true") return;
    numbers.ariaBusy = "true";
    // This is fetched while the room is made. The page's slot reports a failure.
    import("./frame.js").then(({ loadQuickFrame }) => loadQuickFrame()).catch(() => {});
    try {
      const room = await makeRoom({ title: t("home.quick"), long_names: true }, { quick });
      noteQuickRoom(room);
      if (dialog.open) navigate(`/r/${room}`);
    } catch (error) {
      setText(problem, errorText(error));
    } finally {
      numbers.ariaBusy = "false";
    }
  }
}
