import type * as en from "../en/language";

export const language: typeof en.language = {
  title: "语言",
  system: "跟随系统",
  command: (name) => `语言（Language）：${name}`,
  unsaved: "切换语言会重新加载窗口，未保存的文本将丢失。",
  unsavedHint: "请先保存或发送正在编辑的内容。",
  anyway: "仍然切换",
  notStored: "无法保存所选的语言：存储已满或已被禁用。",
};
