// The one job that the user waits for: its progress, its Cancel button, and its failure.

import { find, grouped, problem, verdict } from "../parts/dom.js";
import { Cancelled, Lab } from "./client.js";
import type { Jobs, News } from "./protocol.js";

/** Milliseconds between updates of the clock. A job that ends sooner shows no progress. */
const TICK = 200;

const lab = new Lab();
const strip = find("#progress", HTMLElement);
const [label, bar] = [find("#progress span", HTMLElement), find("#progress progress", HTMLProgressElement)];
let onCancel: (() => void) | undefined;

/** Ends the job without a word, as when its puzzle has changed. */
export const dropJob = () => lab.cancel();

export function cancelJob() {
  onCancel?.();
  lab.cancel();
}

find("#progress button", HTMLButtonElement).onclick = cancelJob;
document.addEventListener("keydown", (event) => event.key === "Escape" && !document.querySelector("dialog[open]") && cancelJob());

/**
 * The reply to a job, or nothing if it fails or is cancelled. That is then said at the top of `output`.
 * @param doing What the progress calls it.
 */
export async function runJob<J extends keyof Jobs>(doing: string, output: HTMLElement, job: J, request: Jobs[J][0], onNews?: (news: News) => void) {
  const began = performance.now();
  const mine = (onCancel = () => output.prepend(verdict("unsure", "cancelled, so the answer is unknown")));
  let progress: News["progress"];
  const timer = setInterval(() => {
    const { done = 0, total } = progress ?? {};
    const steps = done > 0 && !total ? ` · ${grouped(done)}` : "";
    label.textContent = `${doing} · ${((performance.now() - began) / 1000).toFixed(1)} s${steps}`;
    if (total) bar.value = done / total;
    else bar.removeAttribute("value");
    strip.hidden = false;
  }, TICK);
  try {
    return await lab.ask(job, request, (news) => {
      [doing, progress] = [news.running ?? doing, news.progress ?? progress];
      onNews?.(news);
    });
  } catch (error) {
    if (!(error instanceof Cancelled)) output.prepend(problem(error));
  } finally {
    clearInterval(timer);
    // On a small screen, the verdict that the caller now writes may lie below the edge.
    if (job !== "race") setTimeout(() => output.querySelector(".verdict")?.scrollIntoView({ block: "nearest" }));
    if (onCancel === mine) [onCancel, strip.hidden] = [undefined, true];
  }
}
