import { terminalView as english } from "./en/terminalView";

/** The terminal's page cannot read the window's storage, so its address names the language. */
export const LANGUAGE = new URLSearchParams(location.search).get("lang") === "zh-CN" ? "zh-CN" : "en";

export const terminalView = LANGUAGE === "zh-CN" ? (await import("./zh/terminalView")).terminalView : english;
