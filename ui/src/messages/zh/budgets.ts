import type * as en from "../en/budgets";

const measure = { money: "美元", tokens: "Token 数", turns: "轮次", time: "分钟" };
const kind = { money: "费用", tokens: " Token ", turns: "轮次", time: "时间" };
const ownScope = { run: "本次运行", thread: "此会话", day: "今天" };
const SUFFIXES = { 秒: "s", 分钟: "min", 分: "min", 小时: "h", 美元: "usd" };

export const budgets: typeof en.budgets = {
  title: "预算",
  hint: "运行达到上限时会停止，并询问是否提高上限。留空表示不限。",
  ownHint: "在此设置的上限仅对此会话或今天有效。留空则沿用“设置”中的值。",
  countsHint: "Token 数包含已缓存的部分。轮次指智能体的回复次数。等待你的时间不计入。",
  measure,
  usualScope: { run: "每次运行", thread: "每个会话", day: "每天" },
  ownScope,
  field: (of, scope) => `${scope}的上限（${measure[of]}）`,
  notSaved: (field, typed) => `未能将${field}设为“${typed}”。`,
  noLimit: "不限",
  used: (amount) => `已用 ${amount}`,
  usedToday: (amount) => `今天 ${amount}`,
  raisedToday: (limit) => `仅今天：${limit}`,
  unpriced: "今天有些调用的价格未知，未计入已用金额。",
  open: "打开预算",
  stopped: (scope, of) => `已达到${ownScope[scope]}的${kind[of]}预算，运行已停止。`,
  stoppedUse: (used, limit) => `已用 ${used}，上限为 ${limit}。`,
  stoppedNeed: (needed) => `下一次请求可能需要 ${needed}。`,
  newLimit: "新上限",
  raiseScope: { run: "用于此会话的每次运行", thread: "用于此会话", day: "用于今天" },
  raise: "提高并继续",
  freshRun: "“继续”会开始新的运行，并从零计数。",
  tooLow: (least) => `上限必须高于 ${least} 才能继续。`,
};

export const usage: typeof en.usage = {
  label: "用量和预算",
  none: "用量",
  context: (percent) => `上下文 ${percent}%`,
  tokens: (amount) => `${amount} Token`,
  contextHeading: "上下文",
  cache: "缓存命中",
  cost: "费用",
  notYet: "暂无",
  unknown: "未知",
  compact: "压缩",
  compactHint: "总结历史记录以释放上下文",
};

export const amounts: typeof en.amounts = {
  problem: (field, problem) => `${field}：${problem}`,
  plain: (typed) =>
    typed
      .replace("。", ".")
      .replace(/秒|分钟?|小时|美元/, (unit) => SUFFIXES[unit as keyof typeof SUFFIXES])
      .replace(
        /^\s*(\d+)(?:\.(\d{1,4}))?\s*万\s*$/,
        (_, whole: string, part: string = "") => whole + part.padEnd(4, "0"),
      ),
  example: {
    money: "请输入美元金额，例如 5 或 $1.50。",
    tokens: "请输入整数的 Token 数，例如 50,000、20万 或 1.5M。",
    turns: "请输入整数，例如 50。",
    time: "请输入分钟数（如 30），或带单位的时间（如 90 秒、2 小时）。",
  },
  comma: "逗号有歧义。小数请用小数点（如 1.5），其他逗号请省略。",
  tooFine: "小数位数过多。",
  tooLarge: "数值过大。",
  zero: "必须大于零。",
};
