import type * as en from "../en/evidence";
import { number } from "./numbers";

export const browser: typeof en.browser = {
  title: "浏览器",
  resultOf: (action) => `“${action}”之后观察到的结果`,
  script: "脚本",
  screenshotOf: (action) => `放大截图：${action}`,
};

export const evidence: typeof en.evidence = {
  verify: "验证",
  of: (name) => `“${name}”的证据`,
  steps: "步骤",
  assertion: "断言",
  passed: "已通过",
  failed: "未通过",
  notReached: "未执行到",
  observedAt: (step) => `第 ${number(step)} 步观察到的结果`,
  progress: (passed, all) => `已通过 ${number(passed)}/${number(all)} 个步骤`,
  console: (lines) => `控制台 · ${number(lines)} 行`,
  consoleLabel: "控制台输出",
  quietConsole: "控制台没有输出。",
  verifications: "验证",
  verificationsHint: "保留为检查后才会计入结果。",
  inBrowser: "在浏览器中",
  replay: (name) => `重放验证“${name}”`,
  remove: (name) => `移除验证“${name}”`,
  keep: "保留为检查",
  keepOne: (name) => `保留为检查：${name}`,
};
