// The tests use the browsers on PATH, and the file that `web/build` has written.

import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const onPath = (program: string) => execFileSync("which", [program], { encoding: "utf8" }).trim();
const chromium = { launchOptions: { executablePath: onPath("chromium") }, permissions: ["clipboard-read", "clipboard-write"] };
// Playwright drives a stock Firefox by WebDriver BiDi. Its later releases send commands that Firefox ESR lacks.
const firefox = { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath: onPath("firefox-esr") } } as const;

export default defineConfig({
  testDir: "tests",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  projects: [
    { name: "chromium", use: chromium },
    { name: "firefox", testMatch: "smoke.spec.ts", use: firefox },
    { name: "bench", testMatch: "bench.ts", use: chromium, timeout: 600_000 },
  ],
});
