// The page's side of a worker.

import type { Jobs, Message, News } from "./protocol.js";

/** `worker.ts` as one script, which the build fills in. */
declare const WORKER_SCRIPT: string;

/** The end of a job that was cancelled, or that gave way to another. */
export class Cancelled extends Error {}

async function compile() {
  const text = atob(document.getElementById("module")?.textContent ?? "");
  const packed = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

const compiled = compile();
const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

/** Runs one job at a time. A worker is started when it is needed, and ended to stop its job. */
export class Lab {
  #worker?: Worker;
  #abandon?: () => void;

  /** Cancels any job that is running, and starts this one. */
  ask<J extends keyof Jobs>(job: J, request: Jobs[J][0], onNews?: (news: News) => void): Promise<Jobs[J][1]> {
    this.cancel();
    return new Promise((resolve, reject) => {
      const abandon = (this.#abandon = () => reject(new Cancelled()));
      const settle = (isSpent: boolean) => {
        this.#abandon = undefined;
        if (isSpent) this.#end();
      };
      const begin = (module: WebAssembly.Module) => {
        if (this.#abandon !== abandon) return;
        const worker = this.#worker ?? this.#start(module);
        worker.onerror = ({ message }) => {
          settle(true);
          reject(new Error(`the worker failed: ${message}`));
        };
        worker.onmessage = ({ data }: MessageEvent<Message>) => {
          if (this.#abandon !== abandon) return;
          if ("news" in data) return onNews?.(data.news);
          settle(data.isSpent);
          if ("error" in data) reject(new Error(data.error));
          else resolve(data.reply as Jobs[J][1]);
        };
        worker.postMessage({ job, ...request });
      };
      compiled.then(begin).catch(reject);
    });
  }

  cancel() {
    if (!this.#abandon) return;
    this.#abandon();
    this.#abandon = undefined;
    this.#end();
  }

  #start(module: WebAssembly.Module) {
    this.#worker = new Worker(script);
    this.#worker.postMessage({ module });
    return this.#worker;
  }

  #end() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
