/** The home page, which makes a room in one step or enters one. */

/** @import { RoomFound } from "sadari/protocol" */
/** @import { Use } from "../../ui/context.js" */
/** @import { Scope } from "../../ui/scope.js" */

import { CODE_DIGITS, SHORT_NAME_LENGTH } from "../../generated/limits.js";
import { api } from "../../net/api.js";
import { recentRooms, saveKeys, USES } from "../../net/keys.js";
import { makeRoom } from "../../net/new-room.js";
import { errorText, Refusal } from "../../net/refusal.js";
import { needStyles, needWords, withAssets } from "../../ui/assets.js";
import { button, h, setText } from "../../ui/dom.js";
import { oneAtATime } from "../../ui/double-tap.js";
import {
  checkbox,
  choice,
  codeInput,
  errorLine,
  field,
  form,
  nameInput,
  submitButton,
} from "../../ui/form.js";
import { language, t } from "../../ui/i18n.js";
import { navigate } from "../../ui/navigation.js";
import { readStored, writeStored } from "../../ui/storage.js";
import { heroLadder, usePicture } from "./pictures.js";
import { roomList } from "./rooms.js";

needWords("home");
needStyles("pages/home/home.css");

/**
 * @param {Scope} scope
 * @param {{ fragment: string }} visit
 */
export function home(scope, { fragment }) {
  const moved = fragment.startsWith("#rooms=") ? fragment : "";
  const hasRooms = Boolean(moved) || recentRooms().length > 0;
  const rooms = hasRooms && roomList(scope, moved);
  const pitch = h(
    "div",
    { class: "pitch stack" },
    h("h1", {}, t("home.title"), " ", h("br"), h("span", { class: "marked" }, t("home.title.marked"))),
    h("p", {}, t("home.pitch"), " ", h("a", { href: "/fairness" }, t("home.fairness"))),
  );
  const ways = h("div", { class: "ways stack" }, createForm(), quickButton(scope), codeForm());
  // Whoever came by a link to their rooms has to see first what became of it.
  const parts = moved ? [rooms, ways] : [ways, rooms];
  return h("div", { class: hasRooms ? "home page has-rooms" : "home page" }, pitch, ...parts, heroLadder());
}

function createForm() {
  let use = readStored("use", /** @type {Use} */ ("coffee"));
  let longNamesChosen = false;
  const about = h("p", { class: "hint" });
  const uses = choice(
    t("home.use"),
    USES.map((each) => [each, usePicture(each), t(`use.${each}`)]),
    choose,
  );
  const name = nameInput();
  const nameField = field(t("home.name"), name);
  const title = h("input", { name: "title", autocomplete: "off", placeholder: t("home.class.example") });
  const titleField = field(t("home.class"), title);
  const longNames = checkbox(t("home.long_names"), () => (longNamesChosen = true), t("home.long_names.hint"));
  const problem = errorLine();

  /** @param {Use} chosen */
  function choose(chosen) {
    use = chosen;
    uses.set(use);
    setText(about, t(`use.${use}.about`));
    nameField.node.hidden = use === "class";
    titleField.node.hidden = use !== "class";
    // Five characters hold a Korean name, but few others, and no roster can be counted on to fit them.
    longNames.node.hidden = use !== "coffee" || language() !== "ko";
  }

  async function create() {
    const long_names = Boolean(longNames.node.hidden) || longNames.input.checked;
    try {
      const given = use === "class" ? title.value.trim() : "";
      const stockTitle = given ? undefined : t(`use.${use}.title`);
      const joinAs = use === "class" ? "" : name.value.trim();
      const room = await makeRoom({ title: stockTitle ?? given, long_names }, { use, stockTitle, joinAs });
      writeStored("use", use);
      if (!longNames.node.hidden) writeStored("long_names", long_names);
      navigate(`/r/${room}`);
    } catch (error) {
      if (error instanceof Refusal && error.code === "title_invalid") titleField.refuse(error);
      else setText(problem, errorText(error));
    }
  }

  const usual = readStored("long_names", false);
  longNames.input.checked = usual;
  name.addEventListener("input", () => {
    if (!longNamesChosen) longNames.input.checked = usual || needsLongNames(name.value.trim());
  });
  choose(use);
  const go = submitButton(t("home.create"), "primary big");
  const node = form(
    create,
    h("div", { class: "uses field" }, uses.node, about),
    nameField.node,
    titleField.node,
    longNames.node,
    h("div", { class: "create" }, problem, go),
  );
  node.classList.add("card");
  return node;
}

/**
 * Guesses whether a name needs the long-names setting, to tick its box. The hub has the last word.
 * @param {string} name
 */
function needsLongNames(name) {
  const characters = Intl.Segmenter ? new Intl.Segmenter().segment(name) : name.normalize();
  return [...characters].length > SHORT_NAME_LENGTH || /\s/.test(name);
}

/** @param {Scope} scope */
function quickButton(scope) {
  const open = oneAtATime(async () => {
    const { openQuickChooser } = await withAssets(import("../quick/choose.js"));
    if (!scope.closed) openQuickChooser();
  });
  const node = button("", open, "quick-start");
  const words = [h("b", {}, t("home.quick")), " ", h("span", { class: "hint" }, t("home.quick.about"))];
  node.setAttribute("aria-haspopup", "dialog");
  node.append(usePicture("quick"), h("span", {}, ...words));
  return node;
}

function codeForm() {
  const input = codeInput();
  const go = submitButton(t("home.enter"));
  const entry = field(t("home.code"), input, go);
  // It has nothing to do until there is a code.
  go.hidden = true;
  input.addEventListener("input", () => (go.hidden = false));

  async function enter() {
    const typed = input.value.normalize("NFKC");
    // A pasted link names its room, and needs no look-up that wrong codes could hold up.
    const link = typed.match(/\/r\/[\w-]+[\w/]*(#\S+)?|\/#rooms=.+/);
    if (link) return navigate(link[0].replace(/^(\/r\/[\w-]+)[^#]*/, "$1"));
    const code = typed.replace(/\D/g, "");
    if (code.length !== CODE_DIGITS) return entry.setError(t("home.code.digits"));
    try {
      /** @type {RoomFound} */
      const { room } = await api(`codes/${code}`);
      saveKeys(room, { code });
      navigate(`/r/${room}`);
    } catch (error) {
      entry.refuse(error);
    }
  }

  const node = form(enter, entry.node);
  node.classList.add("card");
  return node;
}
