import type * as en from "../en/drawer";

export const drawer: typeof en.drawer = {
  label: "终端和后台任务",
  show: "显示终端和后台任务",
  hide: "隐藏终端和后台任务",
  close: "隐藏底部面板",
  resize: "调整终端和后台任务的大小",
  showJobs: "显示后台任务",
};

export const terminals: typeof en.terminals = {
  title: "终端",
  start: "启动终端",
  add: "新建终端",
  tab: (shell, terminal) => `${shell} ${terminal}`,
  name: (terminal) => `终端 ${terminal}`,
  close: (terminal) => `关闭终端 ${terminal}`,
  none: "没有终端",
  noneHint: "终端是你自己在此工作区中的 Shell，位于沙箱之外。",
  failed: "无法列出终端",
  exited: "已退出",
  ended: (how) => (how ? `Shell 已结束：${how}。` : "Shell 已结束。"),
  lend: "借给智能体",
  lendHeading: "允许智能体使用此终端的时长",
  lendHint: "它只能看到此后的输出。它输入的内容会在沙箱之外运行。",
  lent: "已借给智能体",
  someLent: "有终端已借给智能体",
  lentFor: (time) => `智能体还可以在此读取和输入 ${time}。`,
  takeBack: "收回",
};
