import "./styles/index.css";
import { type ReactNode, StrictMode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { App } from "./app/App";
import { takeFirstAnswers } from "./bridge/firstAnswers";
import { holdUntilPainted, inTauri, tauriTransport } from "./bridge/tauri";
import { setTransport } from "./bridge/transport";
import { start, startFrom } from "./state/startup";

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no #root");
const draw = (app: ReactNode) => createRoot(root).render(<StrictMode>{app}</StrictMode>);

if (inTauri) {
  setTransport(tauriTransport);
  holdUntilPainted();
  const first = takeFirstAnswers();
  if (first) startFrom(first);
  else start();
  // Drawn later, it could miss the frame that the commands wait for.
  flushSync(() => draw(<App />));
} else {
  void import("./app/BrowserApp").then(({ BrowserApp, startInBrowser }) => {
    startInBrowser();
    draw(<BrowserApp />);
  });
}
