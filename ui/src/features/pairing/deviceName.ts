import { pairing } from "../../messages/lazy";

/** Each name with its mark in a user agent. Many claim to be others too, so the order counts. */
const BROWSERS = { Edge: /Edg/, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ };
const SYSTEMS = {
  Android: /Android/,
  iPhone: /iPhone/,
  iPad: /iPad/,
  Windows: /Windows/,
  macOS: /Mac/,
  Linux: /Linux/,
};

/** Such as "Chrome on Android". */
export function deviceName(userAgent: string): string {
  const among = (marks: Record<string, RegExp>) => Object.entries(marks).find(([, mark]) => mark.test(userAgent))?.[0];
  const browser = among(BROWSERS) ?? pairing.someBrowser;
  const system = among(SYSTEMS);
  return system ? pairing.browserOn(browser, system) : browser;
}
