import { statSync } from "node:fs";
import { expect, FILE, test } from "./lab.js";

test("a first visit shows a board, and one click solves it", async ({ lab, page }) => {
  expect(statSync(FILE).size).toBeLessThan(5e6);
  await lab.open();
  await expect(page.locator("#board svg")).toBeVisible();
  await lab.press("Solve");
  await expect(page.locator("#board use")).toHaveCount(8);

  await lab.field("engine").selectOption("sat");
  await lab.press("Count");
  await expect(lab.output.locator(".amount")).toHaveText("92");
  await lab.tab("Race");
  await lab.press("Race");
  await expect(lab.verdict).toHaveText("The engines that finished agree on the count for every puzzle.");
  await lab.tab("Watch");
  await expect(page.locator(".lane h2")).toHaveText(["textbook", "cdcl"]);
});

test("Cancel stops a search, and the next one runs", async ({ lab, page }) => {
  await lab.open({ kind: "queens", spec: "20", engine: "textbook" });
  await lab.press("Count");
  await expect(page.locator("#progress")).toContainText("Counting");
  await lab.press("Cancel");
  await expect(lab.verdict).toContainText("Cancelled, so the answer is unknown");
  await expect(page.locator("#progress")).toBeHidden();
  await lab.press("Solve");
  await expect(lab.verdict).toContainText("Solved");
});
