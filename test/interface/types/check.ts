// Type-checks only if a program written against commit 8031a8f still would. It is never run.
import type * as main from "hashlife";
import { HashLifeError, Universe } from "hashlife";
import type * as node from "hashlife/node";
import type { Breaks } from "./breaks.js";
import type * as released from "./released.js";

/** If there is a break, the compiler's message names it. */
declare function unbroken<_Breaks extends never>(): void;

unbroken<Breaks<released.MainEntry, typeof main, "out">>();
unbroken<Breaks<released.NodeEntry, typeof node, "out">>();
unbroken<Breaks<released.UniverseMembers, Universe, "out">>();

// The named types that a program passes in.
unbroken<Breaks<released.AdvancePeriodicOptions, main.AdvancePeriodicOptions, "in">>();
unbroken<Breaks<released.CellInput, main.CellInput, "in">>();
unbroken<Breaks<released.CensusOptions, main.CensusOptions, "in">>();
unbroken<Breaks<released.Format, main.Format, "in">>();
unbroken<Breaks<released.GifOptions, main.GifOptions, "in">>();
unbroken<Breaks<released.GrowthOptions, main.GrowthOptions, "in">>();
unbroken<Breaks<released.IdentifyOptions, main.IdentifyOptions, "in">>();
unbroken<Breaks<released.Integer, main.Integer, "in">>();
unbroken<Breaks<released.JobOptions, main.JobOptions, "in">>();
unbroken<Breaks<released.ParseOptions, main.ParseOptions, "in">>();
unbroken<Breaks<released.PlotOptions, main.PlotOptions, "in">>();
unbroken<Breaks<released.Region, main.Region, "in">>();
unbroken<Breaks<released.RenderOptions, main.RenderOptions, "in">>();
unbroken<Breaks<released.RuleOptions, main.RuleOptions, "in">>();
unbroken<Breaks<released.TextOptions, main.TextOptions, "in">>();
unbroken<Breaks<released.UniverseOptions, main.UniverseOptions, "in">>();
unbroken<Breaks<released.VerifyOptions, main.VerifyOptions, "in">>();
unbroken<Breaks<released.WriteOptions, main.WriteOptions, "in">>();
unbroken<Breaks<released.CheckpointOptions, node.CheckpointOptions, "in">>();
unbroken<Breaks<released.ReadFileOptions, node.ReadFileOptions, "in">>();
unbroken<Breaks<released.ServeOptions, node.ServeOptions, "in">>();

// The named types that a program is given.
unbroken<Breaks<released.BundledPattern, main.BundledPattern, "out">>();
unbroken<Breaks<released.Cell, main.Cell, "out">>();
unbroken<Breaks<released.Census, main.Census, "out">>();
unbroken<Breaks<released.ErrorCode, main.ErrorCode, "out">>();
unbroken<Breaks<released.GrowthSample, main.GrowthSample, "out">>();
unbroken<Breaks<released.HashLifeError, main.HashLifeError, "out">>();
unbroken<Breaks<released.Identification, main.Identification, "out">>();
unbroken<Breaks<released.Picture, main.Picture, "out">>();
unbroken<Breaks<released.Progress, main.Progress, "out">>();
unbroken<Breaks<released.Rect, main.Rect, "out">>();
unbroken<Breaks<released.Stats, main.Stats, "out">>();
unbroken<Breaks<released.Verification, main.Verification, "out">>();
unbroken<Breaks<released.Checkpoint, node.Checkpoint, "out">>();
unbroken<Breaks<released.ViewerServer, node.ViewerServer, "out">>();

// A comparison of types sees neither `readonly` nor what a setter accepts.
export function set(universe: Universe, generation: released.Integer, name: string | undefined, comments: string[]) {
  universe.generation = generation;
  universe.name = name;
  universe.comments = comments;
}

export function narrow(value: unknown): Universe | HashLifeError | undefined {
  return value instanceof Universe || value instanceof HashLifeError ? value : undefined;
}

// @ts-expect-error The constructor is private. Calling it threw at 8031a8f too, so no working program does.
export const constructed = () => new Universe();
