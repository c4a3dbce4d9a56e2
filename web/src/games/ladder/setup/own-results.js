/** The box for the host's own results. The room gets only a plain list, or a reading that the host has checked. */

/** @import { ListReading } from "sadari/protocol" */
/** @import { SharedDraft } from "./draft.js" */
/** @import { Draft } from "./presets.js" */
/** @import { Scope } from "../../../ui/scope.js" */
/** @import { RoomContext } from "../../../ui/context.js" */

import { h } from "../../../ui/dom.js";
import { field } from "../../../ui/form.js";
import { t } from "../../../ui/i18n.js";
import { fileButton, wasPasted } from "../../../ui/lists/files.js";
import { listErrorText, readList, reviewList } from "../../../ui/lists/reading.js";
import { rememberedLists } from "../../../ui/lists/remembered.js";
import { statusLine } from "../../../ui/lists/status.js";
import { entrants } from "../state.js";
import { TYPING_PAUSE_MS } from "./draft.js";
import { assigned } from "./presets.js";

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {SharedDraft} draft
 * @param {() => void} edited Called after each change to the draft.
 */
export function ownResults(scope, context, draft, edited) {
  const input = h("textarea", { rows: 4, placeholder: t("setup.own.example") });
  const box = field(t("setup.own"), input);
  const status = statusLine(fileButton(t("setup.own.file"), (file) => check(file)));
  const lists = rememberedLists("results", (entries) => replace(entries, contents()));
  const node = h("div", { class: "stack" }, box.node, status.node, lists);

  /** The text that was last read while typing, and found not to be plain. @type {string | null} */
  let unchecked = null;
  /** What Undo brings back. @type {Partial<Draft> | null} */
  let previous = null;
  /** @type {Promise<boolean> | null} */
  let checking = null;
  let timer = 0;

  function contents() {
    const { own, entries, unread } = draft.value;
    return { own, entries, unread };
  }

  /** @param {Partial<Draft>} changes */
  function edit(changes) {
    box.setError("");
    draft.edit(changes);
    edited();
  }

  /**
   * @param {string[]} entries
   * @param {Partial<Draft>} before
   */
  function replace(entries, before) {
    previous = before;
    edit({ own: entries.join("\n"), entries, unread: false });
  }

  function undo() {
    const before = previous ?? {};
    previous = null;
    edit(before);
    input.focus();
    readSoon();
  }

  function readSoon() {
    clearTimeout(timer);
    if (draft.value.unread) timer = setTimeout(readTyped, TYPING_PAUSE_MS);
  }

  /** Keeps the room in step with the typing, and asks nothing. */
  async function readTyped() {
    const { own } = draft.value;
    const isCurrent = () => draft.value.own === own && draft.value.unread && !scope.closed;
    const reading = await read(own).catch((fault) => ({ plain: false, entries: [], fault }));
    if (!isCurrent()) return;
    if (reading.plain) return edit({ entries: reading.entries, unread: false });
    unchecked = own;
    edit({ entries: [] });
    if ("fault" in reading) box.setError(listErrorText(reading.fault));
  }

  /**
   * Reads a list, and shows it to the host unless it is plain. One check runs at a time.
   * @param {string | File} body
   * @param {Partial<Draft>} [before]
   * @returns {Promise<boolean>} Whether it was taken without a question.
   */
  function check(body, before = contents()) {
    clearTimeout(timer);
    checking ??= take(body, before)
      .catch((error) => {
        box.setError(listErrorText(error));
        input.focus();
        return false;
      })
      .finally(() => {
        checking = null;
        scope.update();
        readSoon();
      });
    scope.update();
    return checking;
  }

  /**
   * @param {string | File} body
   * @param {Partial<Draft>} before
   */
  async function take(body, before) {
    const reading = await read(body);
    const typed = typeof body === "string";
    if (scope.closed || (typed && body !== draft.value.own)) return false;
    if (reading.plain && typed) edit({ entries: reading.entries, unread: false });
    else if (reading.plain) replace(reading.entries, before);
    if (reading.plain) return true;
    if (typed) {
      unchecked = body;
      edit({ entries: [] });
    }
    const source = /** @type {const} */ ({ kind: "results", body });
    const list = { source, reading: /** @type {ListReading} */ (reading) };
    const entries = await reviewList({ list, signal: scope.signal });
    if (entries) replace(entries, before);
    return false;
  }

  function render() {
    const { own, entries, unread, fill } = draft.value;
    if (input.value !== own) input.value = own;
    if (checking || (unread && own !== unchecked)) return status.show(t("list.reading_now"));
    if (unread) return status.show(t("setup.own.unchecked"), [t("list.check"), () => check(own)]);
    const count = assigned(entries.length, entrants(context.state).length, fill);
    status.show(count, previous ? [t("list.undo"), undo] : undefined);
  }

  input.addEventListener("input", (event) => {
    const before = contents();
    previous = null;
    draft.hold({ own: input.value, unread: true });
    edited();
    if (wasPasted(event)) check(input.value, before);
    else readSoon();
  });
  box.hint.textContent = t("setup.own.hint");
  readSoon();
  scope.bind(() => [draft.value, checking, unchecked, previous, context.state], render);
  scope.onClose(() => clearTimeout(timer));

  return {
    node,
    box,
    /** @param {File[]} files */
    takeFiles: (files) => (files.length === 1 ? check(files[0]) : box.setError(t("list.refused.several"))),
    /** Takes what is in the box, and answers whether that needed no question. */
    async flush() {
      if (draft.value.preset !== "own") return true;
      if (checking && !(await checking)) return false;
      if (draft.value.unread && !(await check(draft.value.own))) return false;
      if (draft.value.entries.length > 0) return true;
      box.setError(t("setup.own.missing"));
      input.focus();
      return false;
    },
  };
}

/**
 * @param {string | File} body
 * @returns {Promise<Pick<ListReading, "plain" | "entries">>}
 */
async function read(body) {
  if (typeof body === "string" && !body.trim()) return { plain: true, entries: [] };
  return readList({ kind: "results", body });
}
