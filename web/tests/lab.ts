// The built page, opened as a file. Every test fails on a request to the network or an error in the console.

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };
export const FILE = resolve(import.meta.dirname, "../dist/puzzlelab.html");
/** The command, against which the page is held. */
export const COMMAND = resolve(process.env.PUZZLELAB ?? resolve(import.meta.dirname, "../../target/release/puzzlelab"));

/** What a command line prints, as a shell runs it, whatever its verdict. */
export const shell = (line: string, cwd?: string) =>
  execFileSync("sh", ["-c", `puzzlelab() { "$0" "$@" --quiet; }; ${line} || [ $? = 1 ]`, COMMAND], { cwd, encoding: "utf8", stdio: "pipe" });

export class Lab {
  constructor(readonly page: Page) {}

  /** Loads the page afresh, at the link of this state. */
  async open(state: Record<string, string> = {}) {
    await this.page.goto("about:blank");
    await this.page.goto(`${pathToFileURL(FILE).href}#${new URLSearchParams(state).toString()}`);
    await expect(this.page.locator("#lab:not([inert])")).toBeVisible();
  }

  get command() {
    return this.page.locator("#command");
  }

  get output() {
    return this.page.locator("[role=tabpanel]:not([hidden]) .output");
  }

  get verdict() {
    return this.output.locator(".verdict").first();
  }

  press = (name: string) => this.page.getByRole("button", { name, exact: true }).click();
  tab = (name: string) => this.page.getByRole("tab", { name }).click();
  field = (name: string) => this.page.locator(`[role=tabpanel]:not([hidden]) [name=${name}]`);

  /** Waits for the puzzle with these words. */
  shows = (words: string) => expect(this.page.locator("#title")).toHaveText(words);

  /** Where on the screen a square such as `c3` is, on a board with this many ranks. */
  async square(name: string, ranks: number) {
    const at = [(name.charCodeAt(0) - 97) * 40 + 20, (ranks - Number(name.slice(1))) * 40 + 20];
    return this.page.locator("#board svg").evaluate((svg: SVGSVGElement, [x, y]): [number, number] => {
      const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM() ?? undefined);
      return [point.x, point.y];
    }, at);
  }

  async click(name: string, ranks: number) {
    await this.page.mouse.click(...(await this.square(name, ranks)));
  }

  /** The names of the squares that are lit. */
  lit = (className: string, ranks: number) =>
    this.page.locator(`#board .${className}`).evaluateAll((marks: SVGRectElement[], ranks) =>
      marks.map(({ x, y }) => String.fromCharCode(97 + x.baseVal.value / 40) + (ranks - Math.floor(y.baseVal.value / 40))).sort(), ranks);

  /** Chooses a file after a click on the button with this name. */
  async upload(button: string, name: string, content: string | Buffer) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.page.getByRole("button", { name: button }).last().click();
    await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  async drop(selector: string, name: string, text: string) {
    const dataTransfer = await this.page.evaluateHandle(([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    }, [name, text]);
    await this.page.dispatchEvent(selector, "drop", { dataTransfer });
  }
}

export const test = base.extend<{ lab: Lab }>({
  lab: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => /^(blob:|data:|about:|file:.*puzzlelab\.html)/.test(request.url()) || faults.push(request.url()));
    await use(new Lab(page));
    expect(faults).toEqual([]);
  },
});
