import { expect, test } from "vitest";
import { hashlife, scratchFolder } from "../support/cli.js";

test.each([
  ["cordership", /^$/],
  ["gosper-gun", /^warning: no period found.*running plainly\n$/],
])("run --periodic on %s gives what run gives", (name, warning) => {
  const args = ["run", name, "-g", "1000000000000000000000007", "--json"];
  const periodic = hashlife([...args, "--periodic"]);
  expect(periodic).toMatchObject({ status: 0, stderr: expect.stringMatching(warning) });
  expect({ ...periodic.json[0], stats: null }).toEqual({ ...hashlife(args).json[0], stats: null });
});

test("--periodic with --checkpoint is refused", () => {
  const result = hashlife(["run", "glider", "-g", "9", "--periodic", "--checkpoint", "job.mc"], {
    cwd: scratchFolder(),
  });
  expect(result).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--periodic cannot go with --checkpoint"),
  });
});
