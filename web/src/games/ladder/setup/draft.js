/** Keeps the host's draft and the room's set-up in step, without ever overwriting what is being typed. */

/** @import { Draft, Rule } from "./presets.js" */
/** @import { RoomContext } from "../../../ui/context.js" */

import { keysOf, saveKeys } from "../../../net/keys.js";
import { language } from "../../../ui/i18n.js";
import { nameKey } from "../../../ui/players.js";
import { readStored, writeStored } from "../../../ui/storage.js";
import { distinct, draftOf, firstDraft, setupOf } from "./presets.js";

export const TYPING_PAUSE_MS = 400;

export class SharedDraft {
  /** @type {Draft} */
  value;
  #context;
  #refused;
  #storageKey;
  /** Whether `value` holds something that the room has not accepted. */
  #unsaved;
  /** The room's set-up that `value` stands for, as JSON. */
  #known = "null";
  /** Saves go one at a time, so that a resent older one cannot undo a newer. @type {Promise<unknown>} */
  #saving = Promise.resolve();
  #timer = 0;
  /** The `nameKey` of each player in a rule, as last seen on the list. @type {Record<string, string>} */
  #names;

  /**
   * @param {Pick<RoomContext, "state" | "use" | "send">} context
   * @param {(error: unknown) => void} refused Hears of refusals that nobody awaits.
   */
  constructor(context, refused) {
    this.#context = context;
    this.#refused = refused;
    this.#storageKey = `draft:${context.state.room}`;
    const interrupted = readStored(this.#storageKey, /** @type {Draft | null} */ (null));
    // A rotation that is under way goes on when the host comes back to it from teams or an order.
    const first = { ...firstDraft(context.use), noRepeats: context.state.picked.length > 0 };
    const { names = {}, ...rules } = readStored(`rules:${context.state.room}`, { names: {} });
    this.#names = names;
    // A draft that an earlier release stored has text alone, which is yet to be read.
    this.value = { ...first, ...rules, unread: Boolean(interrupted?.own), ...interrupted };
    this.#unsaved = interrupted !== null || context.state.ladder === null;
    this.#followLanguage();
    this.#saveAfter(0);
  }

  /**
   * @param {Partial<Draft>} changes
   * @param {boolean} [typing] Waits for a pause.
   */
  edit(changes, typing = false) {
    this.value = { ...this.value, ...changes };
    this.#unsaved = true;
    this.#keepRules();
    writeStored(this.#storageKey, this.value);
    this.#saveAfter(typing ? TYPING_PAUSE_MS : 0);
  }

  /**
   * Keeps a change that is not for the room yet, over a reload too.
   * @param {Partial<Draft>} changes
   */
  hold(changes) {
    this.value = { ...this.value, ...changes };
    writeStored(this.#storageKey, this.value);
  }

  /** Resolves once the room has all that was typed. Rejects with the refusal if it will not take it. */
  flush() {
    clearTimeout(this.#timer);
    const save = () => this.#save();
    this.#saving = this.#saving.then(save, save);
    return this.#saving;
  }

  /** Takes over a set-up made elsewhere, and answers whether there was one. */
  follow() {
    const { ladder } = this.#context.state;
    if (this.#unsaved || this.#holdsText() || !ladder || JSON.stringify(ladder) === this.#known) return false;
    this.#known = JSON.stringify(ladder);
    this.value = draftOf(ladder, this.value);
    this.#keepRules();
    return true;
  }

  /**
   * Moves a rule about someone who left to the seat that has their name.
   * The hub does so for the rules that it holds, but not for those that this browser keeps for another preset.
   */
  followPlayers() {
    const { players } = this.#context.state;
    const { apart, never } = this.value;
    if (apart.length + never.length === 0) return;
    const seated = new Set(players.map(({ id }) => id));
    const byName = new Map(players.map(({ id, name }) => [nameKey(name), id]));
    const seatOf = (/** @type {string} */ id) => (seated.has(id) ? id : (byName.get(this.#names[id]) ?? id));
    const pairs = apart.map((pair) => /** @type {Rule} */ (pair.map(seatOf)));
    const moved = {
      apart: distinct(pairs.filter(([one, other]) => one !== other)),
      never: distinct(never.map(([id, result]) => [seatOf(id), result])),
    };
    if (JSON.stringify(moved) === JSON.stringify({ apart, never })) this.#keepRules();
    else this.edit(moved);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  /**
   * Words a preset anew if this browser changed its language.
   * A host who only opens the room in another language changes nothing for the others.
   */
  #followLanguage() {
    const { room, ladder } = this.#context.state;
    const before = keysOf(room).setupLanguage ?? language();
    saveKeys(room, { setupLanguage: language() });
    if (this.#unsaved || !ladder || before === language()) return;
    this.value = draftOf(ladder, this.value);
    const { results, label } = setupOf(this.value);
    if (String([label, results]) !== String([ladder.label, ladder.results])) this.edit({});
  }

  /** The room holds only the rules that its set-up uses, so this browser keeps the others for their preset. */
  #keepRules() {
    const { apart, never } = this.value;
    const { room, players } = this.#context.state;
    const people = new Set([...apart.flat(), ...never.map(([id]) => id)]);
    const seated = players.filter(({ id }) => people.has(id)).map(({ id, name }) => [id, nameKey(name)]);
    const known = Object.entries(this.#names).filter(([id]) => people.has(id));
    this.#names = Object.fromEntries([...known, ...seated]);
    writeStored(`rules:${room}`, people.size > 0 ? { apart, never, names: this.#names } : null);
  }

  /** @param {number} ms */
  #saveAfter(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush().catch(this.#refused), ms);
  }

  async #save() {
    while (this.#unsaved) {
      const sent = this.value;
      try {
        await this.#context.send({ type: "set_ladder", ...setupOf(sent) });
      } catch (error) {
        if (sent === this.value) throw error;
      }
      this.#unsaved = sent !== this.value;
      this.#known = JSON.stringify(this.#context.state.ladder);
    }
    if (!this.#holdsText()) writeStored(this.#storageKey, null);
  }

  #holdsText() {
    return this.value.preset === "own" && this.value.unread;
  }
}
