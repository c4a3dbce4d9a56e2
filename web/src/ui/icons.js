import { button, h, svg } from "./dom.js";
import { assetUrl } from "./loading.js";

const PATHS = {
  eye: "M2 12q10-14 20 0-10 14-20 0M12 9.5a2.5 2.5 0 1 0 .01 0",
  invite: "M9 4a4 4 0 1 0 .01 0M2 21q1-6 7-6t7 6M19 8v6M16 11h6",
  tools: "M3 7h10m4 0h4M3 17h4m4 0h10M15 4v6M9 14v6",
  menu: "M4 6h16M4 12h16M4 18h16",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5",
  sound: "M3 9v6h4l5 4V5L7 9zM16 9q2 3 0 6M19 6q4 6 0 12",
  full: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  back: "M20 12H4M10 6l-6 6 6 6",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
}

/**
 * A button with an icon and a label. In a narrow header only the icon shows.
 * @param {keyof typeof PATHS} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  const node = button("", onclick, "small captioned");
  node.append(icon(name), h("span", { class: "caption" }, label));
  return node;
}

export function logo() {
  const mark = h("img", { src: assetUrl("favicon.svg"), alt: "", width: 32, height: 32 });
  return h("a", { class: "logo", href: "/" }, mark, h("span", {}, "Sadari"));
}
