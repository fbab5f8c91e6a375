import "./styles/index.css";
import { type ReactNode, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./app/App";
import { inTauri, tauriTransport } from "./bridge/tauri";
import { setTransport } from "./bridge/transport";
import { start } from "./state/startup";

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no #root");
const draw = (app: ReactNode) => createRoot(root).render(<StrictMode>{app}</StrictMode>);

if (inTauri) {
  setTransport(tauriTransport);
  start();
  // It arrives while the engine answers, so the first frame is not laid out in another font first.
  document.fonts.load('1em "Inter Variable"').catch(console.error);
  draw(<App />);
} else {
  void import("./app/BrowserApp").then(({ BrowserApp, startInBrowser }) => {
    startInBrowser();
    draw(<BrowserApp />);
  });
}
