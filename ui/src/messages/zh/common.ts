import type * as en from "../en/common";
import { LOCALE, number } from "./numbers";

export const common: typeof en.common = {
  cancel: "取消",
  close: "关闭",
  copy: "复制",
  copied: "已复制",
  copyFailed: "无法复制",
  choice: (label, value) => `${label}：${value}`,
  dismiss: "忽略",
  list: (items) => items.join("、"),
  loading: "正在加载…",
  openSettings: "打开设置",
  save: "保存",
  saved: "已保存。",
  sentences: (sentences) => sentences.filter(Boolean).join(""),
  tryAgain: "重试",
  undo: "撤销",
  withKeys: (label, keys) => `${label}（${keys}）`,
};

export const errors: typeof en.errors = {
  internal: "Treadle 内部出错。",
  internalHint: "请重试。如果问题持续出现，请重启 Treadle。",
  crashed: "此视图已停止工作",
  crashedHint: "你的会话和草稿均已保存，运行中的会话会继续。",
  reload: "重新加载窗口",
  itemCrashed: "无法显示此条目。",
  start: "Treadle 无法启动",
};

export const spans: typeof en.spans = {
  workspace: "此会话工作所在的文件夹",
  checkout: "项目自己的检出目录，位于此会话的工作树之外",
  home: "你的主文件夹",
  data: "Treadle 的数据文件夹",
  secret: "已隐藏的机密",
  invisible: "不可见字符",
};

export const units: typeof en.units = {
  milliseconds: (value) => `${value} 毫秒`,
  seconds: (value) => `${value} 秒`,
  minutes: (value) => `${value} 分钟`,
  hours: (value) => `${value} 小时`,
  days: (value) => `${number(value)} 天`,
  justNow: "刚刚",
  ago: (time) => `${time}前`,
  lines: (value) => `${number(value)} 行`,
  kilobytes: (value) => `${value} KB`,
  megabytes: (value) => `${value} MB`,
  gigabytes: (value) => `${value} GB`,
  dollars: (value) => `$${value}`,
  number,
  shortNumber: (value) => value.toLocaleString(LOCALE, { notation: "compact", maximumSignificantDigits: 3 }),
  percent: (value) => `${value}%`,
  underOneCent: "<$0.01",
};
