import { execSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { expect, shell, test } from "./lab.js";

test("a race fills in its table and plot as the runs end", async ({ lab, page }) => {
  await lab.open({ kind: "queens", spec: "8", tab: "race" });
  await lab.field("sizes").fill("6..7 30");
  await lab.field("seconds").fill("600");
  await page.getByLabel("backtrack").uncheck();
  await page.getByLabel("sat:product").check();
  await lab.press("Race");
  await expect(page.locator("#progress")).toContainText("queens 30, textbook");
  await expect(lab.output.locator("td[data-heading=count]")).toHaveText(["4", "4", "4", "40", "40", "40"]);
  await expect(lab.output.locator("svg.chart")).toHaveCount(2);
  await lab.press("Cancel");
  await expect(lab.output.locator("tbody tr")).toHaveCount(6);

  await lab.field("seconds").fill("0.3");
  await lab.press("Race");
  await expect(lab.output.locator(".verdict")).toContainText(["agree on the count for all 2 puzzles", "not cross-checked: queens 30"]);
  const download = page.waitForEvent("download");
  await lab.press("Save as CSV");
  expect(readFileSync(await (await download).path(), "utf8").match(/timeout,/g)?.length).toBeGreaterThanOrEqual(3);
  await lab.field("sizes").fill("9..4");
  await lab.press("Race");
  await expect(lab.verdict).toContainText("Bad range '9..4'");
});

test("two searches play side by side", async ({ lab, page }) => {
  await lab.open({ kind: "queens", spec: "6", tab: "watch" });
  await expect(page.locator(".lane h2")).toHaveText(["textbook", "cdcl"]);
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".lane .text")).toContainText(["place row 1, column 1", "decide"]);
  await page.keyboard.press("End");
  await expect(page.locator(".lane .ending")).toContainText(["Solved in", "Solved in"]);
  await lab.field("left").selectOption("dpll");
  await lab.field("right").selectOption("none");
  await expect(page.locator(".lane h2")).toHaveText(["dpll"]);

  await lab.open({ kind: "queens", spec: "6", tab: "watch", step: "37" });
  await expect(page.locator(".position")).toContainText("Step 37 of");
  await lab.press("Larger");
  await expect(page.locator(".position")).toContainText("Step 0 of");
  await page.locator("#size").fill("101");
  await expect(lab.verdict).toContainText("The player shows sides up to 100");
});

test("an export is the command's, and a solver's answer comes back", async ({ lab, page }) => {
  await lab.open({ kind: "queens", spec: "4", tab: "dimacs" });
  await expect(page.locator("#clauses")).toContainText("16 variables, 84 clauses");
  await page.mouse.move(...(await lab.square("a4", 4)));
  await expect(page.locator("#clauses")).toContainText("11 clauses speak of a4");
  expect(await lab.lit("related", 4)).toEqual(["a1", "a2", "a3", "a4", "b3", "b4", "c2", "c4", "d1", "d4"]);
  await page.locator("#clauses p", { hasText: "¬a4 ∨ ¬d1" }).hover();
  expect(await lab.lit("related", 4)).toEqual(["a4", "d1"]);

  await lab.field("encoding").selectOption("sequential");
  await expect(page.locator("#clauses")).not.toContainText("16 variables");
  const download = page.waitForEvent("download");
  await lab.press("Save the CNF");
  const cnf = readFileSync(await (await download).path(), "utf8");
  expect(cnf).toBe(shell("puzzlelab encode queens 4 --encoding sequential"));

  const answer = page.getByLabel("A solver's answer");
  await answer.fill(execSync("clasp -n 0 || true", { input: cnf, encoding: "utf8" }));
  await lab.press("Decode");
  await expect(lab.verdict).toHaveText("Decoded and checked 2 solutions.");
  await expect(page.locator("#board use")).toHaveCount(4);
  await answer.fill("s SATISFIABLE\nv 1 2 0");
  await lab.press("Decode");
  await expect(lab.verdict).toContainText("Cannot decode the answer");
});

test("an audit shows each fault of a CNF on the board", async ({ lab, page }) => {
  const exact = shell("puzzlelab encode queens 4").replace(/^c.*\n/gm, "");
  await lab.open({ kind: "queens", spec: "4", tab: "check", mode: "verify" });
  await lab.drop("#work textarea", "good.cnf", exact);
  await expect(lab.verdict).toContainText("Exact");
  await expect(lab.command).toHaveText("puzzlelab audit queens 4 good.cnf");

  await page.getByLabel("Your work").fill(exact.replace("\n-7 -12 0\n", "\n-2 -8 0\n"));
  await expect(lab.output).toHaveClass(/outdated/);
  await lab.press("Audit");
  await expect(lab.verdict).toContainText("Wrong: it is neither sound nor complete");
  expect(await lab.lit("fault", 4)).toEqual(["c3", "d2"]);
  await page.getByRole("button", { name: "It loses the solution 2 4 1 3" }).click();
  expect(await lab.lit("fault", 4)).toEqual(["b4", "d3"]);
});

test("a program's wrong solutions are drawn with their faults", async ({ lab, page }) => {
  await lab.open({ kind: "queens", spec: "4", tab: "check", mode: "verify", complete: "" });
  await page.getByLabel("Your work").fill("Solutions:\n[1, 3, 0, 2]\n[0, 2, 3, 1]\n");
  await lab.press("Verify");
  await expect(lab.verdict).toContainText("Invalid: 2 solutions, 1 right, 1 wrong; incomplete: 1 missing of 2");
  expect(await lab.lit("fault", 4)).toEqual(["c3", "d2"]);
  await expect(page.locator("#board use")).toHaveCount(4);
  await expect(lab.output).toContainText("Missing: 2 0 3 1");

  for (const [kind, spec, work, ranks, squares] of [["tour", "3x4", "a1 b3 c1 a2 b4 c2 a3 b1 c3 a4 c4 b2", 4, ["a4", "c4"]], ["sudoku", "4", "1234341221434312", 4, ["c1", "c3"]]] as const) {
    await lab.open({ kind, spec, work, tab: "check", mode: "verify" });
    await lab.press("Verify");
    await expect(lab.verdict).toContainText("Invalid");
    expect(await lab.lit("fault", ranks)).toEqual(squares);
  }
});

test("a link restores the state, and each tab's command runs", async ({ lab, page }, info) => {
  await lab.open({ kind: "tour", spec: "3x4", "--start": "a1" });
  await lab.field("engine").selectOption("sat");
  await lab.tab("Check");
  await page.getByLabel("My program's output").check();
  await page.getByLabel("Your work").fill("a1 & b2 #é");
  await lab.press("Share");
  await lab.press("Copy link");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.getByLabel("Your work")).toHaveValue("a1 & b2 #é");
  await expect(lab.command).toHaveText("puzzlelab verify tour 3x4 --start a1 mine.txt");

  mkdirSync(info.outputDir, { recursive: true });
  const runs = [["Solve", "--engine sat", "", "12"], ["Race", "compare", "", "agree"], ["Watch", "warnsdorff,cdcl", "", "== cdcl"], ["DIMACS", "counter", "; cat *.cnf", "p cnf"]];
  for (const [tab, word, after, printed] of runs) {
    await lab.tab(tab);
    await expect(lab.command).toContainText(word);
    await page.locator("#copy-command").click();
    expect(shell((await page.evaluate(() => navigator.clipboard.readText())) + after, info.outputDir)).toContain(printed);
  }

  await lab.tab("Check");
  await lab.drop("body", "long.txt", "a1 b3\n".repeat(50_000));
  await expect(page.locator("#work")).toContainText("the start of 300,000 characters");
  await lab.press("Share");
  await expect(page.locator("#share")).toContainText("too long for a link");
});
