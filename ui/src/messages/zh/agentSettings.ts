import type * as en from "../en/agentSettings";
import { number } from "./numbers";

export const agentSettings: typeof en.agentSettings = {
  failed: "无法读取智能体设置",
  maxRuns: "同时运行数",
  maxRunsHint: "所有项目和后台进程合计。超出的运行将排队等待。",
  maxRunsRange: (least, most) => `请输入 ${number(least)} 到 ${number(most)} 之间的整数。`,
  notifications: "桌面通知",
  notificationsHint: "正在查看的会话不会发送通知。",
  save: (field) => `保存${field}`,

  setup: "工作树初始化命令",
  setupHint: (project) => `在 ${project} 的每个新工作树中、智能体启动之前运行。`,
  setupExample: "无。例如：npm ci",
  setupInFile: "它来自设置文件，只能在该文件中修改。",

  profiles: "子智能体配置",
  profilesHint: "在 .treadle/agents 或 .claude/agents 中添加 Markdown 文件即可新增。",
  builtIn: "内置",
  unusable: (problem) => `无法使用：${problem}`,

  use: "磁盘上的工作树",
  useHint: "归档会话会保存其成果并移除其工作树。恢复后两者都会回来。",
  useFailed: "无法统计工作树的大小",
  measuring: "正在统计…",
  none: "没有工作树。",
  total: (worktrees, size) => `${number(worktrees)} 个工作树 · ${size}`,
  kept: (why) => `已归档，但仍保留在磁盘上：${why}`,
  archiveOne: (title) => `归档“${title}”`,
  restoreOne: (title) => `恢复“${title}”`,
};
