/** The options that several commands share, as parsed. */
export interface Flags {
  readonly json?: boolean;
  readonly rule?: string;
  readonly rules?: readonly string[];
  readonly memory?: number;
  readonly threads?: number;
  readonly timeLimit?: number;
}
