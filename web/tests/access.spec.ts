import { expect, test } from "./lab.js";

test("the keyboard alone sets and solves a puzzle, and changes the tab", async ({ lab, page }) => {
  const tabTo = async (selector: string) => {
    do await page.keyboard.press("Tab");
    while ((await page.locator(`${selector}:focus`).count()) === 0);
  };
  await lab.open();
  await tabTo("#board svg");
  for (const key of ["ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await lab.shows("queens 8 --place b7");
  await tabTo("#solve .primary");
  await page.keyboard.press("Enter");
  await expect(lab.verdict).toContainText("Solved");

  await tabTo("[role=tab]");
  for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  await expect(page.locator("#clauses")).toContainText("All clauses");
  await tabTo("#board svg");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#clauses")).toContainText(/clauses speak of [bc][78]/);
});

const SCREENS = { phone: [360, 640], "phone held sideways": [740, 360], laptop: [1280, 680], projector: [1920, 1080] };

for (const [screen, [width, height]] of Object.entries(SCREENS)) {
  test(`the page fits a ${screen}`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height });
    await lab.open();
    await expect(page.locator("#solve .primary")).toBeInViewport({ ratio: 1 });
    await expect(page.locator("#board svg")).toBeInViewport({ ratio: 0.85 });
    const size = await page.locator("#solve .primary").evaluate((button) => parseFloat(getComputedStyle(button).fontSize));
    expect(size).toBeGreaterThan(screen === "projector" ? 20 : 15);
    await lab.press("Count");
    await expect(lab.verdict).toBeInViewport({ ratio: 0.9 });
    for (const [tab, ready] of [["Race", "table"], ["Watch", ".controls [name=play]"], ["DIMACS", "#clauses p"], ["Check", "#work"]]) {
      await lab.tab(tab);
      if (tab === "Race") await lab.press("Race");
      await expect(page.locator(ready).first()).toBeVisible();
      if (tab === "Watch") await expect(page.locator(ready)).toBeInViewport();
      expect(await page.evaluate(() => document.documentElement.scrollWidth), tab).toBeLessThanOrEqual(width);
    }
  });
}

test("the colours follow the system", async ({ lab, page }) => {
  await lab.open();
  for (const [colorScheme, colour] of [["dark", "rgb(20, 23, 28)"], ["light", "rgb(246, 245, 241)"]] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("body")).toHaveCSS("background-color", colour);
  }
});
