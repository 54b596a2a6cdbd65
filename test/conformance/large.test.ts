import { describe, expect, test } from "vitest";
import { hashlife } from "../support/cli.js";
import { DATA, dataPath } from "../support/data.js";

describe.skipIf(!DATA)("published patterns jump exponentially far", () => {
  test.each([
    ["large/patterns/caterloopillar-c17.mc.gz", "2^100", "99703"],
    ["large/patterns/Cordership-gun-p784.rle", "10^30", "393282312925170068027210909240"],
    ["corpus/patterns/rtr/old_WWEs/WWE_bluePrinter.rle", "10^30", "73170731707317073170731707361"],
  ])("%s at %s has population %s", (file, generations, population) => {
    expect(hashlife(["run", dataPath(file), "-g", generations, "--json"]).json).toMatchObject([{ population }]);
  });
});
