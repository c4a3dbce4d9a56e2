/** Pages for a screen that nobody scrolls. They turn by themselves until someone turns one. */

import { needStyles } from "../../../ui/assets.js";
import { h, setText } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { keepFocus, toolButton } from "../views/ladder-view.js";

/** @import { Scope } from "../../../ui/scope.js" */

needStyles("games/ladder/screen/screen.css");

const PAGE_MS = 8000;

/**
 * @param {Scope} scope
 * @param {(page: number) => void} showPage
 */
export function pager(scope, showPage) {
  const place = h("strong", { class: "ladder-page" }, "1 / 1");
  const back = toolButton("‹", t("ladder.page_back"), () => turn(-1));
  const next = toolButton("›", t("ladder.page_next"), () => turn(1));
  const controls = h(
    "div",
    { class: "ladder-pager", hidden: true, onmousedown: keepFocus },
    back,
    place,
    next,
  );
  let [page, pages, timer] = [0, 1, 0];
  let isAutomatic = true;

  /** @type {(wanted: number, count: number) => void} */
  function show(wanted, count) {
    if (wanted !== page || count !== pages) {
      clearTimeout(timer);
      if (isAutomatic && count > 1) timer = setTimeout(() => show((page + 1) % pages, pages), PAGE_MS);
    }
    [page, pages] = [wanted, count];
    showPage(page);
    setText(place, `${page + 1} / ${pages}`);
    controls.hidden = pages === 1;
  }

  /**
   * Says whether there was a page to turn to. The last is followed by the first.
   * @param {number} step
   */
  function turn(step) {
    if (pages === 1) return false;
    isAutomatic = false;
    show((page + step + pages) % pages, pages);
    return true;
  }

  scope.onClose(() => clearTimeout(timer));
  return {
    controls,
    turn,
    setCount: (/** @type {number} */ count) => show(Math.min(page, count - 1), count),
  };
}
