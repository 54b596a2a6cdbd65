// The analyses that take time. Each works on a copy, and says which moment it is about.
import { censusAsync } from "../../analysis/census.js";
import { type Found, findAsync } from "../../analysis/find.js";
import { identifyAsync } from "../../analysis/identify.js";
import type { Match } from "../../analysis/search/match-fields.js";
import { badInput } from "../../base/errors.js";
import type { JobOptions } from "../../base/job-options.js";
import { crop } from "../../pattern/crop.js";
import type { Rect } from "../../pattern/tree.js";
import type { Universe } from "../../universe/universe.js";
import type { Calls, Finding } from "../shared/protocol.js";
import type { Workspace } from "./workspace.js";

type Options = JobOptions & { onWarning(message: string): void };

export function analysisCalls({ history, jobs }: Workspace): Pick<Calls, "identify" | "census" | "find"> {
  /** Analyses the cells of a region as if they were alone, or else all. */
  function analyse<T>(
    region: Rect | undefined,
    analysis: (cells: Universe, options: Options) => Promise<T>,
  ): Promise<Finding<T>> {
    return jobs.run(async (options) => {
      const { universe, step } = history.chapter;
      const cells = universe.clone();
      const warnings: string[] = [];
      try {
        if (region)
          await cells.performAsync(
            cells.world.update((tree) => crop(tree, region)),
            options,
          );
        if (region && cells.world.isEmpty) throw badInput("the selection has no live cell");
        const result = await analysis(cells, { ...options, onWarning: (message) => void warnings.push(message) });
        return { origin: step.origin.id, generation: cells.generation, result, warnings };
      } finally {
        cells.dispose();
      }
    });
  }

  function find(region: Rect, after: Match | undefined): Promise<Finding<Found>> {
    return analyse(region, (cells, options) => findAsync(history.chapter.universe, cells, { ...options, after }));
  }

  return {
    identify: (region) => analyse(region, (cells, options) => identifyAsync(cells, { ...options, stats: false })),
    census: (region) => analyse(region, censusAsync),
    find: ({ region, after }) => find(region, after),
  };
}
