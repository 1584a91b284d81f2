// `npm run bench`: how soon the page is usable, and its engines against the command's on one thread.

import { readFileSync, statSync } from "node:fs";
import { expect, FILE, shell, test } from "./lab.js";

const RUNS = 5;
const TASKS = [["textbook", "count", "queens", "13"], ["textbook", "count", "langford", "11"], ["sat", "count", "queens", "12"], ["sat", "solve", "queens", "200"]];

test("opening", async ({ lab, page }) => {
  await page.addInitScript(() => {
    new MutationObserver(() => performance.mark("usable")).observe(document, { subtree: true, attributeFilter: ["inert"] });
  });
  const times = [];
  for (let run = 0; run < RUNS; run += 1) {
    await lab.open();
    times.push(Math.round(await page.evaluate(() => performance.getEntriesByName("usable")[0].startTime)));
  }
  console.log(`${(statSync(FILE).size / 1e6).toFixed(2)} MB, usable after ${times.join(", ")} ms`);
});

test("searching", async ({ lab, page }) => {
  for (const [engine, task, kind, spec] of TASKS) {
    const [inPage, native] = [[] as number[], [] as number[]];
    for (let run = 0; run < RUNS; run += 1) {
      // Each run is the first of a fresh page, so it includes the time to optimise the code.
      await lab.open({ kind, spec, tab: "race", task, sizes: spec, engines: engine, seconds: "60" });
      const download = page.waitForEvent("download");
      await lab.press("Race");
      await lab.press("Save as CSV");
      const tables = [readFileSync(await (await download).path(), "utf8"), shell(`puzzlelab compare ${kind} ${spec} --task ${task} --engines ${engine} --format csv`)];
      const [ours, theirs] = tables.map((table) => {
        const [heading, row] = table.split("\n").map((line) => line.split(","));
        expect(row).toContain("solved");
        return Number(row[heading.indexOf("seconds")]);
      });
      inPage.push(ours);
      native.push(theirs);
    }
    const [ours, theirs] = [Math.min(...inPage), Math.min(...native)];
    console.log(`${task} ${kind} ${spec} by ${engine}: ${ours.toFixed(2)} s against ${theirs.toFixed(2)} s, ${(ours / theirs).toFixed(2)}×`);
  }
});
