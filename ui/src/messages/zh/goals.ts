import type * as en from "../en/goals";

export const goals: typeof en.goals = {
  title: "目标",
  state: { unmet: "尚未达成", met: "已达成", blocked: "受阻", outOfBudget: "预算已用尽" },
  judged: { unmet: "目标尚未达成", met: "目标已达成", blocked: "目标受阻", outOfBudget: "目标达成之前预算已用尽" },
  verdict: (verdict, reason) => (reason ? `${verdict}：${reason}` : `${verdict}。`),
  details: "完整目标",
  clear: "清除",
  clearLabel: "清除目标",
};
