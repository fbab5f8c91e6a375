import { prose } from "../prose.js";

export default {
  code: "D001",
  name: "trailing-space",
  severity: "error",
  check: (lines) => prose(lines).flatMap(({ text, number }) => (/[ \t]$/.test(text) ? [number] : [])),
};
