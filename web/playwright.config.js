import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/site.js";

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  // Generous, since no test may depend on the machine's speed.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: { launchOptions, reducedMotion: "reduce", serviceWorkers: "block", actionTimeout: 60_000 },
});
