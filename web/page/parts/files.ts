// Opening and saving the user's files.

import { Lab } from "../lab/client.js";
import { element } from "./dom.js";

const MOST_BYTES = 64 << 20;

const lab = new Lab();

/** Asks the user for a file. */
export function chooseFile(onChoice: (file: File) => void) {
  const input = Object.assign(element("input", ""), { type: "file" });
  input.onchange = () => input.files?.[0] && onChoice(input.files[0]);
  input.click();
}

export async function readFile(file: File) {
  try {
    if (file.size > MOST_BYTES) throw new Error(`the page takes up to ${MOST_BYTES >> 20} MiB, and the command line more`);
    return await lab.ask("read", { bytes: new Uint8Array(await file.arrayBuffer()) });
  } catch (cause) {
    throw new Error(`cannot read ${file.name}: ${(cause as Error).message}`, { cause });
  }
}

export function saveFile(name: string, text: string) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(element("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Takes the first file that is dropped on `zone`, unless a zone inside it has. */
export function onDrop(zone: HTMLElement, take: (file: File) => void) {
  zone.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  zone.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    take(file);
  });
}
