import { badInput, HashLifeError } from "../../base/errors.js";
import type { Progress } from "../../base/job-options.js";
import type { FrameRequest } from "../shared/frame.js";
import type { Calls, Reply, Request } from "../shared/protocol.js";

interface Pending {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** Sends the page's calls to the editor in the worker, and gives their results as promises. */
export class WorkerClient {
  onProgress: (progress: Progress) => void = () => {};
  private readonly worker = new Worker("worker.js");
  private readonly pending = new Map<number, Pending>();
  private nextId = 0;
  private failure?: Error;

  constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
      if ("progress" in data) {
        this.onProgress(data.progress);
        return;
      }
      const pending = this.pending.get(data.id);
      this.pending.delete(data.id);
      if ("error" in data) pending?.reject(new HashLifeError(data.error.code, data.error.message));
      else pending?.resolve(data.value);
    };
    this.worker.onerror = ({ message }: ErrorEvent): void => {
      this.failure = badInput(`the simulator could not start in this browser: ${message ?? "worker.js did not load"}`);
      for (const { reject } of this.pending.values()) reject(this.failure);
      this.pending.clear();
    };
  }

  call<K extends keyof Calls>(call: K, ...[argument]: Parameters<Calls[K]>): Promise<Awaited<ReturnType<Calls[K]>>> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      const request: Request = { id: this.nextId++, call, argument };
      this.pending.set(request.id, { resolve, reject });
      const spare = call === "frame" ? (argument as FrameRequest).spare : undefined;
      this.worker.postMessage(request, spare ? [spare] : []);
    });
  }
}
