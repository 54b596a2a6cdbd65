// Standard output and standard error. Neither can end the command by failing: its files and its verdict do not depend on them.
import type { HashLifeError } from "../../base/errors.js";
import { fileError, statOf } from "../../node/files.js";
import { writeAll } from "../../node/output.js";

export class StandardStream {
  /** Why bytes were lost. A reader that has seen enough, such as `head`, is no failure. */
  failure?: HashLifeError;
  /** Whether the stream has turned out to take no more. */
  isClosed = false;
  private isFile?: boolean;
  private lastWrite: Promise<void> = Promise.resolve();

  constructor(
    private readonly key: "stdout" | "stderr",
    private readonly descriptor: number,
    private readonly name: string,
  ) {}

  /** Node's own stream, for what draws on a terminal. */
  get stream(): NodeJS.WriteStream {
    const stream = process[this.key];
    if (this.isFile === undefined) {
      const stats = statOf(this.descriptor);
      this.isFile = !stream.isTTY && !stats?.isFIFO() && !stats?.isSocket();
      stream.on("error", (error) => this.close(error));
    }
    return stream;
  }

  write(data: string | Uint8Array): void {
    const { stream } = this;
    if (this.isClosed) return;
    if (this.isFile) {
      this.writeToFile(typeof data === "string" ? Buffer.from(data) : data);
      return;
    }
    this.lastWrite = new Promise((resolve) => {
      stream.write(data, (error) => {
        if (error) this.close(error);
        resolve();
      });
    });
  }

  /** Settles once all that was written has arrived, or cannot. */
  flushed(): Promise<void> {
    return this.lastWrite;
  }

  /** Node's stream on a file drops the rest of a short write, and says nothing. */
  private writeToFile(bytes: Uint8Array): void {
    try {
      writeAll(this.descriptor, bytes, this.name);
    } catch (error) {
      this.close(error as HashLifeError);
    }
  }

  private close(error: NodeJS.ErrnoException): void {
    if (this.isClosed) return;
    this.isClosed = true;
    const hasReaderLeft = ["EPIPE", "ECONNRESET", "EOF"].includes(error.code ?? "") || this.stream.isTTY;
    if (!hasReaderLeft) this.failure = this.isFile ? (error as HashLifeError) : fileError("write", this.name, error);
  }
}

export const standardOutput = new StandardStream("stdout", 1, "standard output");
export const standardError = new StandardStream("stderr", 2, "standard error");
