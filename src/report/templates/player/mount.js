// Puts the player into an element, and ties a page's address to its step.

/** @import {Recording} from "./recording.js" */
import { controls } from "./controls.js";
import { element } from "./dom.js";
import { lane } from "./lane.js";

/** Milliseconds between changes of the address, as browsers refuse many in a row. */
const ADDRESS_PAUSE = 350;

/**
 * Fills `root`, which must have a height, with a player. It touches nothing outside, so a
 * document can hold several.
 * @param {HTMLElement} root
 * @param {Recording} recording
 * @param {(step: number) => void} [onStep]
 */
export function mount(root, { title, films }, onStep) {
  const lanes = films.map(lane);
  const { root: bar, hints, jump, pause, press } = controls(films, (step, isPlaying) => {
    for (const { show } of lanes) show(step, isPlaying);
    onStep?.(step);
  });
  const heading = Object.assign(element("h1", "", title), { title });
  const notices = films.flatMap(({ engine, notice }) => (notice ? [element("p", "notice", `${engine}: ${notice}`)] : []));
  const deck = element("div", `deck ${films.length > 1 ? "race" : "solo"}`,
    element("header", "", heading, hints, ...notices),
    element("div", "lanes", ...lanes.map((one) => one.root)),
    bar);
  deck.tabIndex = -1;
  deck.addEventListener("keydown", press);
  // A button that was clicked gives up the focus, so that Space plays.
  bar.addEventListener("click", (event) => event.detail > 0 && !(event.target instanceof HTMLInputElement) && deck.focus());
  root.classList.add("player");
  root.replaceChildren(deck);
  jump(0);
  return { deck, jump, pause, press };
}

/**
 * Makes the player the whole page: it takes every key, and an address that ends in #57 is step 57.
 * @param {HTMLElement} root
 * @param {Recording} recording
 */
export function mountAsPage(root, recording) {
  const linked = () => Number(location.hash.slice(1));
  let [current, timer] = [0, 0];
  const { deck, jump, press } = mount(root, recording, (step) => {
    current = step;
    timer ||= window.setTimeout(() => {
      timer = 0;
      // A page that is the `srcdoc` of a frame, as in a notebook, has no address to change.
      if (current !== linked() && location.protocol !== "about:") history.replaceState(null, "", `#${current}`);
    }, ADDRESS_PAUSE);
  });
  document.addEventListener("keydown", (event) => !event.composedPath().includes(deck) && press(event));
  window.addEventListener("hashchange", () => jump(linked()));
  jump(linked());
}
