import { prose } from "../prose.js";

export default {
  code: "D002",
  name: "bare-address",
  severity: "error",
  check: (lines) => prose(lines).flatMap(({ text, number }) => (/(^|\s)https?:/.test(text) ? [number] : [])),
};
