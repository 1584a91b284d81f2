// Puts the page, its style, its scripts and the packed module into one file.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

/** @type {(entry: string, define?: Record<string, string>) => string} */
const bundled = (entry, define = {}) =>
  buildSync({ entryPoints: [entry], bundle: true, minify: true, target: "es2023", write: false, define }).outputFiles[0].text;

const script = bundled("page/main.ts", { WORKER_SCRIPT: JSON.stringify(bundled("page/lab/worker.ts")) });
/** @type {Record<string, string>} */
const parts = {
  script,
  hash: createHash("sha256").update(script).digest("base64"),
  style: bundled("page/style.css"),
  module: gzipSync(readFileSync("generated/lab_bg.wasm"), { level: 9 }).toString("base64"),
};
const page = readFileSync("page/index.html", "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
mkdirSync("dist", { recursive: true });
writeFileSync("dist/puzzlelab.html", page);
console.log(`web/dist/puzzlelab.html: ${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB`);
