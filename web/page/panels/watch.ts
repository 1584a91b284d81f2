// Two searches side by side, in the player of `trace --report`.

import { mount } from "../../../src/report/templates/player/mount.js";
import { runJob } from "../lab/job.js";
import { element, find } from "../parts/dom.js";
import * as state from "../parts/state.js";
import { isPuzzleKey, setup, words } from "../puzzle/setup.js";
import type { Panel } from "./panel.js";

const [panel, output] = [find("#watch", HTMLElement), find("#watch .output", HTMLElement)];
const [left, right] = ["left", "right"].map((name) => find(`#watch [name=${name}]`, HTMLSelectElement));
const NONE = "none";

let player: ReturnType<typeof mount> | undefined;

const engines = () => [left.value, right.value].filter((engine) => engine !== NONE);

function clear() {
  player?.pause();
  player = undefined;
  output.replaceChildren();
}

async function start() {
  clear();
  const recording = await runJob("Recording", output, "watch", { puzzle: setup(), engines: engines() });
  if (!recording) return;
  const [root, step] = [element("div", ""), Number(state.get("step"))];
  output.replaceChildren(root);
  player = mount(root, recording, (step) => state.set({ step: step > 0 ? `${step}` : undefined }));
  player.jump(step);
  if (!document.activeElement?.closest("#setup")) root.scrollIntoView({ block: "nearest" });
}

left.onchange = right.onchange = () => {
  state.set({ step: undefined });
  void start();
};
state.onChange((changed) => {
  if (changed.includes("tab")) player?.pause();
  if (changed.some(isPuzzleKey) && !changed.includes("step")) state.set({ step: undefined });
});
// The player's keys also work while nothing has the focus.
document.addEventListener("keydown", (event) => !panel.hidden && event.target === document.body && player?.press(event));

const fullScreen = Object.assign(find("#full-screen", HTMLElement), { hidden: !document.fullscreenEnabled });
fullScreen.onclick = () => player?.deck.parentElement?.requestFullscreen().then(() => player?.deck.focus());

export const watchPanel: Panel = {
  hasBoard: false,
  clear,
  show({ engines, encodings }) {
    const searches = ["warnsdorff", "textbook"].filter((name) => engines.solve.includes(name));
    const solvers = ["dpll", "cdcl"].flatMap((name) => [name, ...encodings.slice(1).map((encoding) => `${name}:${encoding}`)]);
    state.offer(left, [...searches, ...solvers]);
    state.offer(right, [NONE, ...searches, ...solvers], "cdcl");
    if (!player) void start();
  },
  start() {},
  command: () => ["trace", ...words(setup()), engines().length > 1 ? "--engines" : "--engine", engines().join(","), "--limit", "20000", "--report", "search.html"],
};
