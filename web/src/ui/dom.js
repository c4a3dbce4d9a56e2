/** Builds and updates nodes. Text enters only as text nodes, so nobody's input becomes markup. */

/**
 * @typedef {Node | string | null | undefined | false} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Props
 */

/**
 * An element. A function is a listener (`onclick`), `true` an empty attribute, `false` and null none.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...Child} children
 */
export function h(tag, props = {}, ...children) {
  return fill(document.createElement(tag), props, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...Child} children
 */
export function svg(tag, props = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/**
 * @template {Element} Target
 * @param {Target} element
 * @param {Props} props
 * @param {Child[]} children
 */
function fill(element, props, children) {
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {string} [kind] Further classes: `primary`, `danger`, `quiet`, `big`, `small`.
 */
export function button(label, onclick, kind = "") {
  return h("button", { type: "button", class: `button ${kind}`, onclick }, label);
}

/**
 * Sets a node's text. Equal text is left alone,
 * which keeps a selection and spares a live region from repeating itself.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Keeps one child of `parent` for each item, in order. A row is built once for its key, and then filled
 * with its latest item each time that the returned function is called.
 * @template Item
 * @param {Element} parent
 * @param {(item: Item) => string} keyOf
 * @param {(item: Item) => { node: Element, fill?: (item: Item, index: number) => void }} build
 * @returns {(items: readonly Item[]) => void}
 */
export function keyedList(parent, keyOf, build) {
  /** @type {Map<string, ReturnType<typeof build>>} */
  let rows = new Map();
  return (items) => {
    const focused = document.activeElement;
    const before = rows;
    rows = new Map(items.map((item) => [keyOf(item), before.get(keyOf(item)) ?? build(item)]));
    for (const [key, row] of before) if (!rows.has(key)) row.node.remove();
    let next = parent.firstElementChild;
    [...rows.values()].forEach((row, index) => {
      row.fill?.(items[index], index);
      if (row.node === next) next = next.nextElementSibling;
      else parent.insertBefore(row.node, next);
    });
    // Moving a node drops its focus.
    if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus();
  };
}

export function reducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
