/** The box for names that the host types, pastes or takes from a file. */

/** @import { SessionContext } from "../../ui/context.js" */
/** @import { Settled } from "./name-adder.js" */
/** @import { Scope } from "../../ui/scope.js" */

import { h } from "../../ui/dom.js";
import { field, form, submitButton } from "../../ui/form.js";
import { t } from "../../ui/i18n.js";
import { fileButton, wasPasted } from "../../ui/lists/files.js";
import { listErrorText } from "../../ui/lists/reading.js";
import { rememberedLists } from "../../ui/lists/remembered.js";
import { statusLine } from "../../ui/lists/status.js";
import { nameKey } from "../../ui/players.js";
import { readStored, writeStored } from "../../ui/storage.js";
import { longNamesOffer } from "./long-names.js";
import { NameAdder } from "./name-adder.js";

/**
 * @param {Scope} scope
 * @param {SessionContext} context
 */
export function addNames(scope, context) {
  const storageKey = `names:${context.state.room}`;
  const adding = new NameAdder(context, scope.signal);
  const look = { placeholder: t("add.example"), spellcheck: "false", enterkeyhint: "enter" };
  const input = h("textarea", { name: "names", ...look });
  const submit = submitButton(t("add"));
  const names = field(t("add.label"), input, submit);
  const file = fileButton(t("add.file"), add);
  const status = statusLine(file);
  const offer = longNamesOffer(context, () => retry());
  const present = () => context.state.players.map(({ name }) => name);
  const lists = h("div", { class: "slot" }, rememberedLists("rosters", reuse, present()));
  // It does not wait for the answer, so that the next name can follow at once.
  const node = form(() => void addTyped(), names.node, offer.node, status.node, lists);
  /** Adds that have not ended. Each says whether it went in without a question. @type {Set<Promise<boolean>>} */
  const running = new Set();
  /** Text that has left the box and is still being read or checked. A reload brings it back. @type {string[]} */
  const held = [];
  /** The players that Undo would take off. @type {string[]} */
  let latest = [];
  let retry = () => {};
  let hasReused = false;

  /** @param {string} text */
  function write(text) {
    if (input.value !== text) input.value = text;
    input.rows = Math.min(6, text.split("\n").length);
    writeStored(storageKey, [...held, text].filter(Boolean).join("\n") || null);
  }

  /** @param {string} text */
  const putBack = (text) => write([text, input.value].filter(Boolean).join("\n"));

  /** @param {string[]} list */
  function reuse(list) {
    const keys = new Set(present().map(nameKey));
    const absent = list.filter((name) => !keys.has(nameKey(name)));
    hasReused = true;
    scope.update();
    track(send({ names: absent, numbered: false, reviewed: false }, ""));
  }

  function addTyped() {
    const text = input.value;
    if (!text.trim()) return;
    input.value = "";
    add(text);
  }

  /** @param {string | File} body */
  function add(body) {
    names.setError("");
    offer.consider(null);
    say(t("list.reading_now"));
    track(settleAndSend(body));
  }

  /** @param {Promise<boolean>} work */
  function track(work) {
    running.add(work);
    work.finally(() => running.delete(work));
  }

  /** @param {string | File} body */
  async function settleAndSend(body) {
    const typed = typeof body === "string" ? body : "";
    held.push(typed);
    write(input.value);
    const settled = await adding.settle(body).catch(refuse);
    held.splice(held.indexOf(typed), 1);
    putBack(settled ? "" : typed);
    say("");
    if (!settled) return false;
    const before = context.state.players.length;
    const isPlain = await send(settled, typed);
    if (body instanceof File && context.state.players.length > before)
      import("./title.js").then(({ nameAfterFile }) => nameAfterFile(context, body.name), reportError);
    return isPlain;
  }

  /**
   * @param {Settled} settled
   * @param {string} typed Empty for a file, whose names go into the box if one of them needs correcting.
   */
  async function send(settled, typed) {
    const text = typed || settled.names.join("\n");
    const players = await adding.send(settled).catch(refuse);
    if (players) {
      say(t(players.length ? "add.done" : "add.nobody", { count: players.length }), players);
      return !settled.reviewed;
    }
    putBack(text);
    retry = () => {
      if (!input.value.startsWith(text)) return addTyped();
      write(input.value.slice(text.length).trimStart());
      names.setError("");
      offer.consider(null);
      track(send(settled, typed));
    };
    return false;
  }

  /** @param {unknown} error */
  function refuse(error) {
    offer.consider(error);
    names.setError(listErrorText(error));
    input.focus();
  }

  /**
   * @param {string} words
   * @param {string[]} [players] Those that can be taken off again.
   */
  function say(words, players = []) {
    latest = players;
    status.show(words, players.length ? [t("list.undo"), undo] : undefined);
  }

  /** Whoever has claimed one of the names since then stays. */
  const undoable = () => context.state.players.filter(({ id, claimed }) => !claimed && latest.includes(id));

  async function undo() {
    const players = undoable().map(({ id }) => id);
    say("");
    input.focus();
    if (await context.attempt({ type: "remove_players", players }))
      say(t("add.undone", { count: players.length }));
  }

  input.addEventListener("beforeinput", (event) => {
    if (event.inputType !== "insertLineBreak" && event.inputType !== "insertParagraph") return;
    event.preventDefault();
    submit.click();
  });
  input.addEventListener("input", (event) => {
    write(input.value);
    offer.consider(null);
    if (wasPasted(event) && /[\n\t,，、;]/.test(input.value)) addTyped();
  });
  // At coffee people mostly join by themselves, so there the buttons wait until the host turns to the box.
  file.hidden = submit.hidden = context.use === "coffee";
  input.addEventListener("focus", () => (file.hidden = submit.hidden = false));
  // Another day's roster does not belong on a stream.
  // In a room that is under way, one stray tap would pour another class in.
  const isUnderWay = () => context.state.round !== null && context.state.players.length > 1;
  scope.show(lists, () => !hasReused && context.use !== "stream" && !isUnderWay());
  write(readStored(storageKey, ""));
  scope.text(names.hint, () => t(context.state.long_names ? "names.long" : "names.short"));
  scope.bind(
    () => latest.length > 0 && undoable().length === 0,
    (isSpent) => isSpent && say(""),
  );
  return {
    node,
    input,
    submit,
    add,
    /** Adds what is in the box, and answers whether everything went in without a refusal or a question. */
    async flush() {
      addTyped();
      return (await Promise.all(running)).every(Boolean);
    },
  };
}
