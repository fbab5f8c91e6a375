import "./terminal.css";
import { FitAddon } from "@xterm/addon-fit";
import { LANGUAGE, terminalView } from "../messages/terminal";
import { spellOut } from "../text/spans";
import { utf8 } from "./bytes";
import { caller, errorOf } from "./calls";
import { element } from "./elements";
import { openEmulator } from "./emulator";
import { followFocus } from "./focus";
import { isReply, resizer, writer } from "./input";
import { pump } from "./output";
import { addTools } from "./tools";

const HIDE_CURSOR = "\x1b[?25l";

/** This page is the one place where raw bytes are drawn. It has an origin of its own, and gives the window none. */
async function start(): Promise<void> {
  const query = new URLSearchParams(location.search);
  const id = query.get("id") ?? "";
  const dark = query.get("theme") === "dark";
  const call = caller(document.querySelector<HTMLMetaElement>("meta[name=token]")?.content ?? "");
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  document.documentElement.lang = LANGUAGE;
  document.title = terminalView.title;

  const host = element("main", {});
  const problem = element("p", { className: "problem", role: "alert" });
  document.body.append(host, problem);
  const say = (text: string) => problem.replaceChildren(...(text ? [spellOut(text)] : []));
  const fail = (thrown: unknown) => say(errorOf(thrown).message);

  const terminal = await openEmulator(host, dark, (url) => call("open_link", { url }).catch(fail));
  const quote = (text: string) =>
    call("quote_terminal", { terminal: id, text }).then(() => terminal.clearSelection(), fail);
  addTools(terminal, quote, say);

  let replaying = false;
  const write = writer(call, id, fail);
  terminal.onKey(() => say(""));
  terminal.onData((data) => (replaying && isReply(data)) || write(utf8(data)));
  terminal.onBinary(write);

  const fit = new FitAddon();
  const resize = resizer(call, id, console.error);
  const refit = () => host.clientWidth > 0 && host.clientHeight > 0 && fit.fit();
  terminal.loadAddon(fit);
  refit();
  resize(terminal.cols, terminal.rows);
  terminal.onResize(({ cols, rows }) => resize(cols, rows));
  new ResizeObserver(refit).observe(host);

  followFocus(terminal);

  await pump(call, id, {
    write: (bytes, onParsed) => terminal.write(bytes, onParsed),
    setReplaying: (now) => {
      replaying = now;
    },
    setError: (error) => say(error?.message ?? ""),
  });
  terminal.options.disableStdin = true;
  terminal.write(HIDE_CURSOR);
}

void start();
