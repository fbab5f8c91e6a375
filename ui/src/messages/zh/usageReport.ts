import type * as en from "../en/usageReport";
import { LOCALE } from "./numbers";

export const usageReport: typeof en.usageReport = {
  title: "用量",
  span: "时间范围",
  spans: { week: "7 天", month: "30 天", quarter: "90 天" },
  failed: "无法读取用量",
  empty: "此时间范围内没有用量",
  emptyHint: "每次对模型的调用都会计入这里。",
  figure: "图表内容",
  figures: { cost: "费用", tokens: "Token", cache: "缓存命中", spared: "节省的上下文" },
  chart: (figure) => `${figure}（按天）`,
  point: (day, value) => `${day}：${value}`,
  grouping: "分组方式",
  groupings: { project: "项目", model: "模型", day: "日期" },
  table: (grouping) => `按${grouping}统计的用量`,
  noProject: "不属于任何会话",
  noFigure: "–",
  day: (date) => date.toLocaleDateString(LOCALE, { month: "short", day: "numeric", timeZone: "UTC" }),
  unpriced: "有些调用的价格未知，未计入费用。",
  note: "缓存命中是提示词 Token 中已被提供商缓存的比例。节省的上下文为估算值，包括长输出的中间部分和压缩所移除的内容。",
};
