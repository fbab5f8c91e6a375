import type * as en from "../en/notes";
import { number } from "./numbers";

export const notes: typeof en.notes = {
  intro: "笔记会在其适用的每个会话中告知智能体。智能体提议的笔记在你保留之前不会生效。",
  failed: "无法加载笔记",
  show: "记忆…",
  field: "新笔记",
  placeholder: "智能体应始终知道的事",
  add: "添加笔记",
  scopeField: "笔记的适用范围",
  scope: { thread: "此会话", project: "此项目", user: "所有项目" },
  none: "没有笔记",
  budget: "提示词中笔记的 Token 数",
  tokens: (used, budget) => `${number(used)}/${number(budget)} Token`,
  tooLong: (length, most) => `当前有 ${number(length)} 个字符，笔记最多 ${number(most)} 个字符。`,
  proposed: "已提议",
  inPrompt: "在提示词中",
  leftOut: "超出预算",
  leftOutHint: "有空余之前不会放入提示词",
  editField: "笔记内容",
  edit: "编辑",
  remove: "删除",
  keep: "保留",
  on: (action, text) => `${action}笔记：${text}`,
  card: { thread: "为此会话提议了一条笔记", project: "为此项目提议了一条笔记", user: "为所有项目提议了一条笔记" },
  kept: "已保留",
};
