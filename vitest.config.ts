import { defineConfig } from "vitest/config";
import { alias } from "./vite.config.js";

/** Browser tests drive the built site, one browser at a time. */
const slow = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  resolve: { alias },
  test: {
    projects: [
      { extends: true, test: { name: "node", include: ["tests/{api,node,views}/**/*.test.ts"], ...slow } },
      {
        extends: true,
        test: { name: "browser", include: ["tests/{browser,page}/**/*.test.ts"], fileParallelism: false, ...slow },
      },
      {
        extends: true,
        test: { name: "downloads", include: ["tests/downloads/*.test.ts"], fileParallelism: false, ...slow },
      },
      {
        extends: true,
        test: { name: "package", include: ["tests/package/*.test.ts"], fileParallelism: false, ...slow },
      },
      { extends: true, test: { name: "install", include: ["tests/install/*.test.ts"], ...slow } },
    ],
  },
});
