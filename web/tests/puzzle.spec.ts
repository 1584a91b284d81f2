import { expect, test } from "./lab.js";

test("every example of the gallery runs, and every kind has one", async ({ lab, page }) => {
  await lab.open();
  await lab.press("Gallery");
  await expect(page.locator(".thumbnail:empty")).toHaveCount(0);
  const kinds = new Set<string>();
  for (const card of await page.locator(".shelf button").all()) {
    await card.click();
    await expect(lab.output.locator(".verdict, .lane").first()).toHaveText(/^(Solved|No solution|The engines that finished agree|Wrong|Invalid|textbook)/);
    kinds.add(await page.locator("#kind").inputValue());
    await lab.press("Gallery");
  }
  expect([...kinds].sort()).toEqual((await page.locator("#kind option").allTextContents()).sort());
});

test("clicks place and block queens", async ({ lab, page }) => {
  await lab.open({ kind: "queens", spec: "8", "--block": "H1" });
  await lab.click("a8", 8);
  await lab.click("c3", 8);
  await page.getByLabel("Block").last().check();
  await lab.click("c3", 8);
  await lab.click("h1", 8);
  await lab.shows("queens 8 --place a8 --block c3");
  await lab.press("Count");
  await expect(lab.output.locator(".amount")).toHaveText("4");
});

test("the size, the piece and the holes of a tour can be changed", async ({ lab, page }) => {
  await lab.open({ kind: "tour", spec: "4x4" });
  await lab.press("Smaller");
  await lab.shows("tour 3x3");
  await page.getByLabel("Cut out").check();
  await lab.click("b2", 3);
  await page.getByLabel("Closed").check();
  await lab.shows("tour 3x3 --hole b2 --closed");
  await lab.press("Count");
  await expect(lab.output.locator(".amount")).toHaveText("1");
  await page.locator("#options select").first().selectOption("zebra");
  await lab.shows("tour 3x3 --piece zebra --hole b2 --closed");
  await page.locator("#options select").first().selectOption("other…");
  await page.keyboard.type("0,1+1,1");
  await lab.shows("tour 3x3 --piece 0,1+1,1 --hole b2 --closed");
});

test("Sudoku givens are typed or tapped, and a clash is shown", async ({ lab, page }) => {
  await lab.open({ kind: "sudoku", spec: "4" });
  await lab.click("a4", 4);
  for (const key of ["1", "ArrowRight", "2", "ArrowDown", "3", "Backspace", "9"]) await page.keyboard.press(key);
  await lab.shows("sudoku 12..............");
  await page.locator("#tools").getByLabel("1").check();
  await lab.click("d4", 4);
  await lab.shows("sudoku 12.1............");
  await lab.press("Solve");
  await expect(lab.verdict).toContainText("r1c1 and r1c4 both hold 1");
  expect(await lab.lit("fault", 4)).toEqual(["a4", "d4"]);

  await lab.open({ kind: "sudoku", spec: "16" });
  await lab.click("b16", 16);
  await page.keyboard.type("12");
  await expect(lab.command).toContainText("sudoku .,12,.,");
});

test("a file is opened in any encoding, and its board can be edited", async ({ lab, page }) => {
  await lab.open({ kind: "tour", spec: "8", "--start": "h8" });
  await lab.upload("Open a file…", "ring.txt", Buffer.from("\ufeff...\r\n.x.\r\n...\r\n", "utf16le"));
  await lab.shows("tour 3x3 --hole b2");
  await expect(lab.command).toHaveText("puzzlelab solve tour ring.txt");
  await lab.click("a1", 3);
  await expect(lab.command).toHaveText("puzzlelab solve tour 3x3 --start a1 --hole b2");

  await page.locator("#kind").selectOption("graph");
  await lab.drop("#setup", "my roads.csv", "from,to\nBern,Genf\nGenf,Sion\nSion,Bern\n");
  await lab.shows("graph my roads.csv --closed");
  await lab.press("Solve");
  await expect(lab.output.locator(".spelt")).toHaveText("Bern Genf Sion");
  await page.locator("#kind").selectOption("tour");
  await lab.shows("tour 3x3 --hole b2 --start a1");
});

test("Back and a reload restore a file that is too long for the address", async ({ lab, page }) => {
  await lab.open({ kind: "sudoku", spec: "4" });
  await lab.drop("#setup", "many.txt", "12..............\n".repeat(8000));
  await lab.shows("sudoku 12..............");
  await lab.click("a1", 4);
  await page.keyboard.press("3");
  await expect(lab.command).toHaveText("puzzlelab solve sudoku 12..........3...");
  for (const move of [() => page.goBack(), () => page.reload()]) {
    await move();
    await lab.shows("sudoku 12..............");
    await expect(lab.command).toHaveText("puzzlelab solve sudoku many.txt --nth 1");
  }
});

test("bad input gets its cause, and loses nothing", async ({ lab, page }) => {
  await lab.open({ kind: "queens", spec: "8", "--place": "h8", tab: "check", work: "1 2 3" });
  const problem = page.locator("#puzzle-problem");
  await page.locator("#size").fill("six");
  await expect(problem).toContainText("'six'");
  await page.locator("#size").fill("6");
  await expect(problem).toContainText("h8");
  await lab.upload("Open a file…", "photo.png", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13, 0, 1, 2]));
  await expect(problem).toContainText("Cannot read photo.png");
  await expect(page.getByLabel("Place")).toHaveValue("h8");
  await expect(page.getByLabel("Your work")).toHaveValue("1 2 3");
  await page.locator("#size").fill("9");
  await expect(problem).toBeEmpty();

  await lab.open({ kind: "__proto__", spec: "8", tab: "constructor" });
  await expect(problem).toContainText("There is no puzzle");
  await lab.press("Reset");
  await lab.shows("queens 8");
});

test("text from a link or a file stays text", async ({ lab, page }) => {
  const [name, tag] = ["<img src=x>'$(x).txt", "<b>&lt</b>"];
  const edges = `${tag} b\nb c\nc ${tag}\n`;
  await lab.open({ kind: "graph", spec: name, [`file:${name}`]: edges, work: "b c c", mode: "verify" });
  await expect(page.locator("#board svg")).toContainText(tag);
  for (const [tab, action] of [["Solve", "Solve"], ["Race", "Race"], ["Watch"], ["DIMACS"], ["Check", "Verify"]]) {
    await lab.tab(tab);
    if (action) await lab.press(action);
    await expect(page.locator("[role=tabpanel]:not([hidden])")).toContainText(tab === "Race" ? name : /<b>|%3Cb%3E/);
    await expect(page.locator("img, b:text-is('<')")).toHaveCount(0);
  }
  await expect(lab.command).toContainText(`'<img src=x>'\\''$(x).txt'`);
});
