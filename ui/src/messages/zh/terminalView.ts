import type * as en from "../en/terminalView";

export const terminalView: typeof en.terminalView = {
  title: "终端",
  input: "终端输入",
  find: "在终端中查找",
  findPlaceholder: "查找",
  previous: "上一个匹配项",
  next: "下一个匹配项",
  closeFind: "关闭查找",
  matches: (at, all) => (all === 0 ? "无匹配项" : at < 0 ? `${all}+` : `${at + 1}/${all}`),
  copy: "复制",
  copyFailed: "无法复制",
  quote: "添加到消息",
  openLink: (isMac, url) => `按住 ${isMac ? "⌘" : "Ctrl"} 并点击以打开 ${url}`,
  withKey: (label, isMac, key) => `${label}（${isMac ? "⌘" : "Ctrl Shift"} ${key}）`,
  unreachable: "终端没有响应。",
};
