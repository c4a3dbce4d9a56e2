/** The menu of an ended round's picture, clip, printout and files. */

import { games } from "../../games/registry.js";
import { toast } from "../announce.js";
import { needStyles, needWords, withAssets } from "../assets.js";
import { openLiveDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { language, t } from "../i18n.js";
import { shownNames } from "../players.js";
import { reloadIfMissing } from "../reload.js";
import { copyText } from "../share.js";
import { drawCard } from "./card.js";
import { canRecord, recordClip } from "./clip.js";
import { canShareFiles, download, drawSvg, pngOf, savePicture, shareFile } from "./files.js";

/** @import { Round } from "sadari/protocol" */
/** @import { Scope } from "../scope.js" */
/** @import { Heading, Source } from "./share-bar.js" */
/** @import { Summarizer } from "./summary.js" */

/** @typedef {Source & { round: Round, heading: () => Heading, text: () => string }} Subject */

needWords("save");
needStyles("ui/record/save-menu.css");

/**
 * @param {Scope} scope
 * @param {Subject} subject
 */
export async function openSaveMenu(scope, subject) {
  const game = await withAssets(games[subject.round.game].load.summary());
  if (scope.closed) return;
  openLiveDialog(scope, t("record.save"), (part, close) => saveMenu(part, close, subject, game));
}

/**
 * @param {Scope} scope
 * @param {() => void} close
 * @param {Subject} subject
 * @param {Summarizer<Round>} game
 */
function saveMenu(scope, close, { round, room, order, heading, text, lines, summary }, game) {
  const names = shownNames(round, room);
  /** @param {string} kind */
  const fileName = (kind) => `sadari-${round.number}.${kind}`;
  /** @param {string} kind */
  const address = (kind) => `/api/rooms/${round.room}/rounds/${round.number}.${kind}?lang=${language()}`;
  const preview = h("div", { class: "save-preview", tabindex: 0, role: "img" });
  const progress = h("progress", { hidden: true, "aria-label": t("save.recording") });
  const clip = game.film && round.status === "finished" && canRecord() && button(t("save.clip"), toggleClip);
  /** @type {HTMLCanvasElement} */
  let card;
  /** Lasts while a clip is recorded. @type {Scope | null} */
  let recording = null;

  function redraw() {
    recording?.close();
    card = drawCard(summary?.() ?? game.summarize(round, room()), heading());
    preview.ariaLabel = `${heading().title}\n${lines()}`;
    preview.replaceChildren(card);
  }

  async function toggleClip() {
    const { film } = game;
    if (recording || !film || !clip) return recording?.close();
    const own = scope.child();
    const canvas = h("canvas");
    recording = own;
    [clip.textContent, progress.hidden, progress.value] = [t("save.stop"), false, 0];
    preview.replaceChildren(canvas);
    own.onClose(() => {
      [recording, clip.textContent, progress.hidden] = [null, t("save.clip"), true];
      preview.replaceChildren(card);
    });
    try {
      const video = await recordClip(own, canvas, {
        load: (margins) => withAssets(film(canvas, round, names(), margins)),
        heading: heading(),
        players: round.players.length,
        card,
        onProgress: (part) => (progress.value = part),
      });
      if (video) download(video, fileName(video.type.includes("mp4") ? "mp4" : "webm"));
    } catch (error) {
      reloadIfMissing(error);
      toast(t("save.no_clip"));
    }
    own.close();
  }

  async function shareCard() {
    const file = new File([await pngOf(card)], fileName("png"), { type: "image/png" });
    if (!(await shareFile(file, heading().link))) await savePicture(card, file.name);
  }

  // A page reuses an image that it has loaded before, which may show a name that has since been hidden.
  const saveWhole = async () =>
    savePicture(await drawSvg(`${address("svg")}&at=${Date.now()}`), `sadari-${round.number}-whole.png`);

  function printOut() {
    close();
    print();
  }

  /** @type {(label: string, save: () => Promise<unknown>, kind?: string) => HTMLElement} */
  const pictureButton = (label, save, kind) =>
    button(label, () => save().catch(() => toast(t("record.no_picture"))), kind);
  /** @type {(label: string, kind: string, classes: string, query?: string) => HTMLElement} */
  const fileLink = (label, kind, classes, query = "") =>
    h("a", { class: `button ${classes}`, href: address(kind) + query, download: fileName(kind) }, label);
  const sorting = order ? `&order=${order().map((lane) => lane + 1)}` : "";

  scope.bind(() => [names(), room().removed, room().title], redraw);
  return h(
    "div",
    { class: "stack save-menu" },
    preview,
    progress,
    h(
      "div",
      { class: "save-ways" },
      pictureButton(t("save.picture"), () => savePicture(card, fileName("png")), "primary"),
      canShareFiles() && pictureButton(t("save.share_picture"), shareCard),
      clip,
      button(t("record.copy"), () => copyText(text())),
      fileLink(t("save.table"), "csv", "", sorting),
      button(t("record.print"), printOut),
    ),
    h(
      "div",
      { class: "row save-files", role: "group", "aria-label": t(`save.whole.${round.game}`) },
      h("span", { class: "hint" }, t(`save.whole.${round.game}`)),
      pictureButton("PNG", saveWhole, "small quiet"),
      ...["svg", "txt", "json"].map((kind) => fileLink(kind.toUpperCase(), kind, "small quiet")),
    ),
  );
}
