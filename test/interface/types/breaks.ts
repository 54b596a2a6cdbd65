import type { Universe } from "hashlife";

/** Whether a program passes a value in to the package, or the package gives it out to the program. */
type Flow = "in" | "out";
type Reversed<F extends Flow> = F extends "in" ? "out" : "in";

/** Types that are compared whole, with no look at their members. */
type Opaque = string | number | bigint | boolean | Uint8Array | Uint8ClampedArray | AbortSignal | Universe;

/**
 * The ways in which changing a type from `Old` to `New` breaks a program, as a union of messages: `never` if none does.
 *
 * What flows in may widen, and what flows out may narrow. Assignability says that much, but it lets an optional field
 * or a last parameter vanish, and a method's parameter narrow. So it is checked at every field and parameter in turn.
 */
export type Breaks<Old, New, F extends Flow, Path extends string = ""> =
  | (Fits<Old, New, F> extends true ? never : `${Path} has an incompatible type`)
  | BreaksInAlternatives<Exclude<Old, null | undefined>, New, F, Path>;

type IsAny<T> = 0 extends 1 & T ? true : false;

/** A declaration that fails to resolve is `any`, which must not pass for a match. */
type Fits<Old, New, F extends Flow> =
  IsAny<New> extends true
    ? false
    : (F extends "in" ? [Old, New] : [New, Old]) extends [infer Source, infer Target]
      ? [Source] extends [Target]
        ? true
        : false
      : never;

/** The alternatives of the union `New` that can stand for `Old`. */
type Matching<Old, New, F extends Flow> = New extends unknown ? (Fits<Old, New, F> extends true ? New : never) : never;

type BreaksInAlternatives<Old, New, F extends Flow, Path extends string> = Old extends Opaque
  ? [Matching<Old, New, F>] extends [never]
    ? `${Path} can no longer be ${Old extends string ? Old : "what it was"}`
    : never
  : Old extends object
    ? [Matching<Old, New, F>] extends [never]
      ? `${Path} has changed shape` | BreaksInside<Old, Extract<New, object>, F, Path>
      : BreaksInside<Old, Matching<Old, New, F>, F, Path>
    : never;

/** An overloaded function is compared by its last signature. */
type Signature<T> = T extends (...parameters: infer P) => infer R
  ? [P, R]
  : T extends new (
        ...parameters: infer P
      ) => infer R
    ? [P, R]
    : never;

type BreaksInside<Old, New, F extends Flow, Path extends string> =
  Old extends Promise<infer Value>
    ? Breaks<Value, Awaited<New>, F, Path>
    : Old extends Iterable<infer Item>
      ? Breaks<Item, New extends Iterable<infer NewItem> ? NewItem : never, F, `${Path}[]`>
      : [Signature<Old>] extends [never]
        ? BreaksInFields<Old, New, keyof Old, F, Path>
        : BreaksInCall<Signature<Old>, Signature<New>, F, Path>;

/** Parameters are the fields of a tuple, and flow against their function. A result of `void` may become anything. */
type BreaksInCall<Old extends [unknown, unknown], New extends [unknown, unknown], F extends Flow, Path extends string> =
  | BreaksInFields<Old[0], New[0], keyof Old[0] & `${number}`, Reversed<F>, `${Path}.parameters`>
  | (undefined extends Old[1] ? never : Breaks<Old[1], New[1], F, `${Path}()`>);

type BreaksInFields<Old, New, Key extends keyof Old, F extends Flow, Path extends string> = Key extends string
  ? Key extends keyof New
    ? Breaks<Old[Key], New[Key], F, `${Path}.${Key}`>
    : `${Path}.${Key} is gone`
  : never;
