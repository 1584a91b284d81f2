import { expect, shell, test } from "./lab.js";

test("solutions are paged through in the order of the command", async ({ lab, page }) => {
  await lab.open({ kind: "queens", spec: "9" });
  await lab.press("List");
  await expect(lab.command).toHaveText("puzzlelab list queens 9");
  const all = shell(await lab.command.innerText()).trim().split("\n");
  const [line, number] = [lab.output.locator(".spelt"), page.getByRole("textbox", { name: "Solution" })];
  await expect(line).toHaveText(all[0]);
  for (const [typed, key, expected] of [["50", "Next solution", 51], ["200", "Previous solution", 199], ["999", "Previous solution", 351]] as const) {
    await number.fill(typed);
    await number.press("Enter");
    await expect(line).toHaveText(all[Math.min(Number(typed), all.length) - 1]);
    await lab.press(key);
    await expect(line).toHaveText(all[expected - 1]);
  }
  await expect(lab.output).toContainText("of 352");
  await lab.field("unique").check();
  await expect(lab.output).toHaveClass(/outdated/);
  await lab.press("Count");
  await expect(lab.output.locator(".amount")).toHaveText("46");
  await expect(lab.output).not.toHaveClass(/outdated/);
});

test("a puzzle without a solution says why", async ({ lab }) => {
  await lab.open({ kind: "tour", spec: "7x7", "--closed": "" });
  for (const action of ["Solve", "Count", "List"]) {
    await lab.press(action);
    await expect(lab.verdict).toContainText(/^No solution: .*24.*25/);
  }
});

// A usize has 32 bits in the page, and it has no threads and no AVX.
test("every engine counts what the command counts", async ({ lab }) => {
  const puzzles = ["queens 9", "queens 8 --place a1", "tour 5x5 --start a1", "tour 3x10 --symmetry half-turn", "sudoku 4", "tiling 4x5 --tiles tetrominoes --reuse", "pieces 5x5 --piece king --count 8", "langford 7", "pigeonhole 5"];
  for (const words of puzzles) {
    const [start, ...options] = words.split(" --");
    const [kind, spec] = start.split(" ");
    const given = options.map((option) => [`--${option.split(" ")[0]}`, option.split(" ")[1] ?? ""]);
    await lab.open({ kind, spec, ...(Object.fromEntries(given) as object), tab: "race", task: "count", sizes: spec, seconds: "60" });
    for (const engine of await lab.page.locator("#entrants input").all()) await engine.check();
    await lab.press("Race");
    await expect(lab.verdict).toHaveText("The engines that finished agree on the count.");
    expect(new Set(await lab.output.locator("td[data-heading=count]").allTextContents())).toEqual(new Set([shell(`puzzlelab count ${words}`).trim()]));
  }
});

test("large counts and boards are right", async ({ lab }) => {
  const states: Record<string, string>[] = [
    { kind: "queens", spec: "15" },
    { kind: "tour", spec: "6x8", "--closed": "" },
    { kind: "tour", spec: "3x200" },
    { kind: "tiling", spec: "12x12", "--tiles": "dominoes", "--reuse": "" },
  ];
  for (const state of states) {
    await lab.open(state);
    await lab.press("Count");
    const count = await lab.output.locator(".amount").innerText();
    expect(count.replaceAll(",", "")).toBe(shell(await lab.command.innerText()).trim());
  }
  for (const [kind, spec] of [["queens", "100000"], ["tour", "300x300"]]) {
    await lab.open({ kind, spec });
    await lab.press("Solve");
    await expect(lab.verdict).toContainText("Solved");
  }
});

test("the page stays alive during a search, and Escape stops it", async ({ lab, page }) => {
  await lab.open({ kind: "queens", spec: "22" });
  await lab.press("Count");
  await expect(page.locator("#progress progress")).toHaveAttribute("value", /.+/);
  await lab.press("Share");
  await page.keyboard.press("Escape");
  await expect(page.locator("#progress")).toBeVisible();
  const workers = page.workers().length;
  await page.keyboard.press("Escape");
  await expect(lab.verdict).toContainText("Cancelled");
  await expect.poll(() => page.workers().length).toBe(workers - 1);
});

test("running out of memory gets a plain message, and loses nothing", async ({ lab, page }) => {
  // The first is refused by the engine, and the second fails an allocation.
  await lab.open({ kind: "queens", spec: "2000", engine: "sat", work: "mine" });
  await lab.press("Solve");
  await expect(lab.verdict).toContainText("memory");
  await page.locator("#kind").selectOption("tour");
  await page.locator("#size").fill("10000x10000");
  await lab.shows("tour 10000x10000 --closed");
  await lab.field("engine").selectOption("construct");
  await lab.press("Solve");
  await expect(lab.verdict).toContainText("ran out of memory", { timeout: 100_000 });

  await page.locator("#size").fill("6");
  await lab.shows("tour 6x6 --closed");
  await lab.press("Solve");
  await expect(lab.verdict).toContainText("Solved");
  await lab.tab("Check");
  await expect(page.getByLabel("Your work")).toHaveValue("mine");
});
