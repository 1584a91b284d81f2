// A titled list whose rows light up the board when they are pointed at or focused.

import { element, reveal } from "./dom.js";

/**
 * @template Target
 * @typedef {object} Row
 * @property {string} badge
 * @property {string} text
 * @property {string} [note]
 * @property {string} [title]
 * @property {string} [className]
 * @property {Target} target What the row lights up.
 */

/**
 * @param {string} className
 * @param {string} engine
 * @param {string} title
 * @param {Element} body
 */
export function pane(className, engine, title, body) {
  const heading = element("span", "", title);
  const root = element("section", `pane ${className}`, element("h3", "", element("span", "whose", `${engine} · `), heading), body);
  return { root, heading };
}

/**
 * Tells `point` which element under `root` is pointed at or focused, or that none is.
 * @param {HTMLElement} root
 * @param {string} selector
 * @param {(pointed: Element | null) => void} point
 */
export function watchPointing(root, selector, point) {
  /** @param {Event} event */
  const enter = (event) => point(event.target instanceof Element ? event.target.closest(selector) : null);
  root.addEventListener("pointerover", enter);
  root.addEventListener("focusin", enter);
  root.addEventListener("pointerleave", () => point(root.querySelector(`${selector}:focus`)));
  root.addEventListener("focusout", () => point(null));
}

/**
 * The list is one stop for the Tab key, and the arrows up and down go through its rows.
 * @template Target
 * @param {{className: string, engine: string, title: string, empty: string}} words
 * @param {(target: Target | undefined) => void} point
 */
export function list({ className, engine, title, empty }, point) {
  const body = element("ol", "rows");
  body.dataset.empty = empty;
  body.ariaLabel = title;
  body.tabIndex = -1;
  /** @type {Row<Target>[]} */
  let shown = [];
  /** @type {HTMLElement | undefined} */
  let stop;

  /** @param {Element | null | undefined} item */
  function moveStop(item) {
    if (!(item instanceof HTMLElement)) return;
    if (stop) stop.tabIndex = -1;
    stop = item;
    stop.tabIndex = 0;
  }

  watchPointing(body, "li", (item) => point(item ? shown[[...body.children].indexOf(item)].target : undefined));
  body.addEventListener("focusin", (event) => event.target !== body && moveStop(/** @type {Element} */ (event.target)));
  body.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    if (event.target !== body) moveStop(event.key === "ArrowUp" ? stop?.previousElementSibling : stop?.nextElementSibling);
    stop?.focus();
    event.preventDefault();
  });

  /**
   * @param {Row<Target>[]} rows
   * @param {number} current The row at work, or -1.
   */
  function fill(rows, current) {
    const before = shown;
    shown = rows;
    // The focus must not go with its row, or the player would lose the keys.
    if (stop === document.activeElement && [...body.children].indexOf(/** @type {Element} */ (stop)) >= rows.length) body.focus();
    for (let count = before.length; count > rows.length; count -= 1) body.lastElementChild?.remove();
    const items = /** @type {HTMLElement[]} */ ([...body.children]);
    rows.forEach((row, index) => {
      const item = (items[index] ??= body.appendChild(Object.assign(element("li", ""), { tabIndex: -1 })));
      const old = before[index];
      if (old?.text !== row.text || old.note !== row.note || old.badge !== row.badge) {
        item.replaceChildren(element("b", "", row.badge), element("span", "", row.text), element("small", "", row.note ?? ""));
        item.title = row.title ?? "";
      }
      const names = `${row.className ?? ""}${index === current ? " current" : ""}`;
      if (item.className !== names) item.className = names;
    });
    const wanted = items[current] ?? items.at(-1);
    if (!wanted || stop === document.activeElement) return;
    moveStop(wanted);
    reveal(body, wanted);
  }
  return { root: pane(className, engine, title, body).root, fill };
}
