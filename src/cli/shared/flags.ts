/** The options that several commands share, as parsed. */
export interface Flags {
  readonly json?: boolean;
  readonly rule?: string;
  readonly rules?: readonly string[];
  readonly memory?: number;
  readonly threads?: number;
  readonly algorithm?: string;
  readonly timeLimit?: number;
}

/** The options of the commands that write a pattern. */
export interface OutputFlags extends Flags {
  readonly output?: string;
  readonly embedRule?: boolean;
}
