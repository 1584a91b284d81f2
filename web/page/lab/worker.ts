// The worker: it gets the compiled module, and then one request at a time.

import { ask, initSync, read } from "../../generated/lab.js";
import type { Message, News } from "./protocol.js";

/** A module never gives memory back, so a worker that holds more bytes than this is ended. */
const MOST_KEPT = 256 << 20;
const OUT_OF_MEMORY = "this ran out of memory. A page has at most 2 GiB: try a smaller puzzle, another engine, or the command line";

let memory: WebAssembly.Memory;
let panic: string | undefined;

const send = (message: Message) => postMessage(message);

Object.assign(globalThis, {
  host: {
    news: (json: string) => send({ news: JSON.parse(json) as News }),
    panicked: (message: string) => (panic = message),
  },
});

function failure(error: unknown): Message {
  const isTrap = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
  if (!isTrap) return { error: error instanceof Error ? error.message : String(error), isSpent: false };
  const isMemory = panic === undefined || panic.includes("capacity overflow");
  return { error: isMemory ? OUT_OF_MEMORY : `the lab broke down, and has started afresh (${panic})`, isSpent: true };
}

onmessage = ({ data }: MessageEvent<{ module?: WebAssembly.Module; bytes?: Uint8Array }>) => {
  const { module, bytes } = data;
  try {
    if (module) return void (memory = initSync({ module }).memory);
    const reply: unknown = bytes ? read(bytes) : JSON.parse(ask(JSON.stringify(data)));
    send({ reply, isSpent: memory.buffer.byteLength > MOST_KEPT });
  } catch (error) {
    send(failure(error));
  }
};
