/** Why a call failed. The command turns these into exit statuses 2, 3, 3 and 130. */
export type ErrorCode = "bad-input" | "memory-limit" | "time-limit" | "interrupted";

/** @internal Kinds of `bad-input` that some caller handles in a way of its own. */
export type Problem = "unknown-rule";

export interface ErrorDetails {
  /** The pattern or rule file at fault. */
  readonly file?: string;
  /** The line of that file, counted from 1. */
  readonly line?: number;
  /** The generation at which a stopped job left its universe. */
  readonly generation?: bigint;
  /** @internal */
  readonly problem?: Problem;
}

/** `cause`, preceded by as much of `file:line:` as is known. */
export function located(cause: string, { file, line }: ErrorDetails): string {
  if (file !== undefined) return line === undefined ? `${file}: ${cause}` : `${file}:${line}: ${cause}`;
  return line === undefined ? cause : `line ${line}: ${cause}`;
}

/** The only kind of error that the library throws on purpose. */
export class HashLifeError extends Error {
  override readonly name = "HashLifeError";
  readonly code: ErrorCode;
  /** The message without its file and line. */
  readonly reason: string;
  readonly file?: string;
  readonly line?: number;
  readonly generation?: bigint;
  /** @internal */
  readonly problem?: Problem;

  constructor(code: ErrorCode, reason: string, details: ErrorDetails = {}) {
    super(located(reason, details));
    this.code = code;
    this.reason = reason;
    this.file = details.file;
    this.line = details.line;
    this.generation = details.generation;
    this.problem = details.problem;
  }
}

export function badInput(reason: string, details?: ErrorDetails): HashLifeError {
  return new HashLifeError("bad-input", reason, details);
}

/** The same error, blamed on a place in the input. */
export function locatedAt(error: HashLifeError, { file, line }: ErrorDetails): HashLifeError {
  return new HashLifeError(error.code, error.reason, { ...error, file, line });
}
