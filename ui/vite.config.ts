import react from "@vitejs/plugin-react";
import { build, defineConfig, type Plugin } from "vite";

const address = { host: "127.0.0.1", port: 1420, strictPort: true };

/** The probe runs in other people's pages, so it is one classic script that shares no chunk with the window. */
const probe: Plugin = {
  name: "probe",
  apply: "build",
  async writeBundle({ dir }) {
    await build({
      configFile: false,
      root: this.environment.config.root,
      logLevel: "warn",
      build: {
        outDir: dir,
        emptyOutDir: false,
        lib: { entry: "src/probe/main.ts", formats: ["iife"], name: "probe", fileName: () => "probe.js" },
      },
    });
  },
};

/**
 * A top-level `await` makes Rolldown split the start-up chunk into a hundred, lest an awaited chunk import the one
 * that waits for it. A catalogue imports nothing, so the `await` is hidden until the chunks have been made.
 */
const awaitedCatalogues: Plugin = {
  name: "awaited-catalogues",
  apply: "build",
  transform: {
    filter: { id: /\/src\/messages\// },
    handler: (code) => code.replaceAll(/await (import\("[^"]+"\))/g, "__AWAIT__($1, __END__)"),
  },
  renderChunk: (code) => code.replaceAll(/__AWAIT__\((.+?), __END__\)/gs, "(await $1)"),
};

export default defineConfig({
  plugins: [react(), probe, awaitedCatalogues],
  server: address,
  preview: address,
  clearScreen: false,
  // Found late, the worker's imports would make the dev server reload the page.
  optimizeDeps: { entries: ["index.html", "src/highlight/worker.ts"] },
  worker: { format: "es" },
  build: {
    rolldownOptions: {
      input: ["index.html", "terminal.html"],
      // One character beyond Latin-1 makes WebKit keep the whole of a script at two bytes each.
      output: { charset: "ascii" },
    },
    // The content security policy allows no `data:` fonts or scripts.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    // The C++ grammar alone is this large, and loads only on demand.
    chunkSizeWarningLimit: 1000,
  },
});
