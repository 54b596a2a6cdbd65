import { HashLifeError } from "../base/errors.js";
import { createEditor } from "./editor/editor.js";
import type { Frame } from "./shared/frame.js";
import type { Reply, Request } from "./shared/protocol.js";
import { useThreads } from "./threads.js";

function reply(message: Reply, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}

useThreads();
const editor = createEditor((progress) => reply({ progress }));

self.onmessage = async ({ data: { id, call, argument } }: MessageEvent<Request>): Promise<void> => {
  try {
    const value: unknown = await editor[call](argument as never);
    reply({ id, value }, call === "frame" ? [(value as Frame).cells.pixels.buffer] : []);
  } catch (error) {
    if (error instanceof HashLifeError) return reply({ id, error: { code: error.code, message: error.message } });
    console.error(error);
    reply({ id, error: { code: "bad-input", message: `the simulator failed: ${String(error)}` } });
  }
};
