import { HashLifeError } from "../base/errors.js";
import { Simulator } from "./editor/simulator.js";
import type { Frame, Reply, Request } from "./shared/protocol.js";

function reply(message: Reply, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}

const simulator = new Simulator((progress) => reply({ progress }));

self.onmessage = async ({ data: { id, call, argument } }: MessageEvent<Request>): Promise<void> => {
  try {
    const value: unknown = await simulator[call](argument as never);
    reply({ id, value }, call === "frame" ? [(value as Frame).pixels.buffer] : []);
  } catch (error) {
    if (error instanceof HashLifeError) return reply({ id, error: { code: error.code, message: error.message } });
    console.error(error);
    reply({ id, error: { code: "bad-input", message: `the simulator failed: ${String(error)}` } });
  }
};
