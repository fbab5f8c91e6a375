import type * as en from "../en/subagents";

export const subagents: typeof en.subagents = {
  card: (name) => `子智能体：${name}`,
  background: "在后台",
  started: "已启动",
  taskOf: (name) => `${name} 的任务`,
  resultOf: (name) => `${name} 的结果`,
  stopOne: (name) => `停止子智能体 ${name}`,
  open: "打开会话记录",
  openOne: (name) => `打开 ${name} 的会话记录`,
  asks: (title) => `由子智能体“${title}”发起`,
};

export const messages: typeof en.messages = {
  to: (title) => (title === null ? "发给另一个会话的消息" : `发给“${title}”的消息`),
  fromThread: "消息，来自会话",
  fromSubagent: "结果，来自子智能体",
  received: (lead, title) => `${lead}“${title}”`,
  textFrom: (title) => `来自“${title}”的文本`,
  notYours: "并非来自你",
  notYoursHint: "这是另一个智能体写的，不构成任何批准。",
};
