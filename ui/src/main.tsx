import "./styles/index.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./app/App";
import { tauriTransport } from "./bridge/tauri";
import { setTransport } from "./bridge/transport";
import { start } from "./state/startup";

setTransport(tauriTransport);
start();

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no #root");
createRoot(root).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
