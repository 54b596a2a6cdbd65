import { defineConfig } from "vitest/config";

const SLOW_TIERS = ["conformance", "package"];

export default defineConfig({
  test: {
    // The default leaves a core free, which on two cores is half the machine.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: SLOW_TIERS.map((tier) => `test/${tier}/**`),
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      ...SLOW_TIERS.map((name) => ({
        test: { name, include: [`test/${name}/**/*.test.ts`], testTimeout: 300_000, hookTimeout: 300_000 },
      })),
    ],
  },
});
