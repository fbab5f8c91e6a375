import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [react()],
  test: {
    environment: "jsdom",
    include: ["test/**/*.test.{ts,tsx}"],
    setupFiles: ["test/support/setup.ts"],
    // By default one core is left free, which on two cores doubles the time.
    maxWorkers: "100%",
    testTimeout: 30_000,
  },
});
