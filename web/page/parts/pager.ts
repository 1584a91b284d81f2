// Paging through solutions, of which only a window is held.

import type { Solution } from "../lab/protocol.js";
import { button, element, grouped } from "./dom.js";

/** How far from the wanted solution others are kept. */
const WINDOW = 1000;

export class Pager {
  readonly root: HTMLElement;
  #solutions = new Map<number, Solution>();
  #wanted = 1;
  #total = Infinity;
  #isFetching = false;
  #input = Object.assign(element("input", ""), { inputMode: "numeric", ariaLabel: "Solution" });
  #of = element("span", "");
  #line = element("code", "spelt");
  #back = Object.assign(button("‹", () => this.go(this.#wanted - 1)), { ariaLabel: "Previous solution" });
  #forward = Object.assign(button("›", () => this.go(this.#wanted + 1)), { ariaLabel: "Next solution" });

  /** @param fetch Brings solutions from this number on to `add`, and says whether it ran to its end. */
  constructor(private readonly draw: (solution: Solution) => void, private readonly fetch?: (from: number) => Promise<boolean>) {
    this.#input.onchange = () => this.go(Math.trunc(Number(this.#input.value.replaceAll(",", ""))) || this.#wanted);
    this.root = element("div", "stack pager", element("div", "row", this.#back, this.#input, this.#forward, this.#of), this.#line);
    this.root.hidden = true;
  }

  add(solution: Solution) {
    this.#solutions.set(solution.number, solution);
    if (solution.number === this.#wanted) this.#show();
  }

  /** Says how many there are in all. */
  end(total: number) {
    this.#total = total;
    if (total > 0) this.go(this.#wanted);
  }

  go(number: number) {
    const before = this.#wanted;
    this.#wanted = Math.max(1, Math.min(this.#total, Number.MAX_SAFE_INTEGER, number));
    const isComing = this.#isFetching && this.#wanted === before + 1;
    this.#show();
    if (!this.#solutions.has(this.#wanted) && !isComing) void this.#load();
  }

  async #load() {
    for (const number of this.#solutions.keys()) if (Math.abs(number - this.#wanted) > WINDOW) this.#solutions.delete(number);
    const from = this.#wanted;
    this.#isFetching = true;
    const hasEnded = await this.fetch?.(from);
    this.#isFetching = false;
    if (hasEnded && this.#wanted !== from) this.go(this.#wanted);
  }

  #show() {
    const solution = this.#solutions.get(this.#wanted);
    this.#input.value = `${this.#wanted}`;
    this.#of.textContent = Number.isFinite(this.#total) ? `of ${grouped(this.#total)}` : "";
    this.#back.ariaDisabled = `${this.#wanted === 1}`;
    this.#forward.ariaDisabled = `${this.#wanted === this.#total}`;
    this.#line.textContent = solution ? shortened(solution.line) : "…";
    this.root.hidden &&= !solution;
    if (solution) this.draw(solution);
  }
}

/** A line that a page can lay out at once. */
export const shortened = (line: string) => (line.length > 50_000 ? `${line.slice(0, 50_000)}…` : line);
