import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

const address = { host: "127.0.0.1", port: 1420, strictPort: true };

export default defineConfig({
  plugins: [react()],
  server: address,
  preview: address,
  clearScreen: false,
  // Found late, the worker's imports would make the dev server reload the page.
  optimizeDeps: { entries: ["index.html", "src/highlight/worker.ts"] },
  worker: { format: "es" },
  build: {
    // The content security policy allows no `data:` fonts or scripts.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    // The C++ grammar alone is this large, and loads only on demand.
    chunkSizeWarningLimit: 1000,
  },
});
