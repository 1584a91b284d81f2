// Small pieces of the page. A string that goes into one is text, never markup.

import { element, grouped, picture } from "../../../src/report/templates/player/dom.js";

export { element, grouped, picture };
export type Tone = "good" | "bad" | "unsure";

/** The element of `index.html` that `selector` names. */
export function find<T extends Element>(selector: string, type: new () => T): T {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page lacks ${selector}`);
  return found;
}

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** One of the library's messages as a sentence. */
export const sentence = (text: string) => capitalised(text) + (/[.?]$/.test(text) ? "" : ".");

export const verdict = (tone: Tone, text: string) => element("p", `verdict ${tone}`, sentence(text));

export const problem = (error: unknown) => verdict("bad", error instanceof Error ? error.message : String(error));

export const note = (text: string) => element("p", "note", text);

export const button = (text: string, onclick: () => void, className = "") => Object.assign(element("button", className, text), { onclick });

/** A checkbox or a radio button with its label. */
export function toggle(text: string, properties: Partial<Pick<HTMLInputElement, "type" | "name" | "value" | "checked" | "onchange">>) {
  return element("label", "", Object.assign(element("input", ""), { type: "checkbox", ...properties }), ` ${text}`);
}

/** Copies a text, and says on the button how that went. */
export async function copy(text: string, source: HTMLButtonElement) {
  const label = (source.dataset.label ??= source.textContent);
  try {
    await navigator.clipboard.writeText(text);
    source.textContent = "Copied";
  } catch {
    source.textContent = "Copy it by hand";
  }
  setTimeout(() => (source.textContent = label), 1500);
}
