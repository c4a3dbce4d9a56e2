/** Names that the host types or pastes. */

/** @import { ShellContext } from "../context.js" */

import { announce } from "../../lib/announce.js";
import { button, h, setText } from "../../lib/dom.js";
import { field, form, submitButton } from "../../lib/form.js";
import { t } from "../../lib/i18n.js";
import { Refusal } from "../../lib/refusal.js";
import { recall, remember } from "../../lib/storage.js";
import { longNamesOffer } from "./long-names.js";
import { rememberedLists } from "./remembered.js";

/** @param {ShellContext} context */
export function addNames(context) {
  const storageKey = `names:${context.state.room}`;
  const look = { placeholder: t("add.example"), spellcheck: "false", enterkeyhint: "enter" };
  const input = h("textarea", { name: "names", ...look });
  const submit = submitButton(t("add"));
  const names = field(t("add.label"), input, submit);
  const offer = longNamesOffer(context, add);
  const number = button(
    t("add.number"),
    () => {
      numbering = true;
      add();
    },
    "primary",
  );
  const present = () => context.state.players.map(({ name }) => name);
  const lists = rememberedLists("rosters", reuse, present());
  // It does not wait for the answer, so that the next name can follow at once.
  const node = form(() => void add(), names.node, offer.node, number, lists);
  let numbering = false;
  let added = Promise.resolve(true);

  /** @param {string} text */
  function write(text) {
    if (input.value !== text) input.value = text;
    input.rows = Math.min(6, text.split("\n").length);
    remember(storageKey, text || null);
  }

  /** @param {string[]} list */
  function reuse(list) {
    write([input.value, ...list.filter((name) => !present().includes(name))].join("\n").trim());
    lists.hidden = true;
    add();
  }

  /** @param {unknown} error */
  function offerRemedies(error) {
    offer.consider(error);
    number.hidden = !(error instanceof Refusal && error.code === "name_taken");
  }

  /** @returns {Promise<boolean>} Whether everything typed so far is on the roster. */
  function add() {
    const text = input.value;
    if (!text.trim()) return added;
    write("");
    names.setError("");
    offerRemedies(null);
    const earlier = added;
    const latest = send(text);
    added = earlier.then(() => latest);
    return added;
  }

  /** @param {string} text */
  async function send(text) {
    try {
      await context.send({ type: "add_players", names: text, number_duplicates: numbering });
      numbering = false;
      announce(t("lobby.players", { count: context.state.players.length }));
      return true;
    } catch (error) {
      write(input.value ? `${text}\n${input.value}` : text);
      offerRemedies(error);
      names.refuse(error);
      return false;
    }
  }

  input.addEventListener("beforeinput", (event) => {
    if (event.inputType !== "insertLineBreak" && event.inputType !== "insertParagraph") return;
    event.preventDefault();
    submit.click();
  });
  input.addEventListener("input", (event) => {
    write(input.value);
    offerRemedies(null);
    numbering = false;
    added = added.then(() => true);
    const pasted = event instanceof InputEvent && event.inputType === "insertFromPaste";
    if (pasted && /[\n\t,，、;]/.test(input.value)) add();
  });
  // Another day's roster does not belong on a stream.
  lists.hidden = context.use === "stream";
  write(recall(storageKey, ""));
  offerRemedies(null);
  return {
    node,
    submit,
    flush: add,
    update: () => setText(names.hint, t(context.state.long_names ? "names.long" : "names.short")),
  };
}
