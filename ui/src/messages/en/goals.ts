import type { GoalState } from "../../generated/api";

export const goals = {
  title: "Goal",
  state: {
    unmet: "Not met yet",
    met: "Met",
    blocked: "Blocked",
    outOfBudget: "Out of budget",
  } satisfies Record<GoalState, string>,
  judged: {
    unmet: "The goal is not met yet",
    met: "The goal is met",
    blocked: "The goal is blocked",
    outOfBudget: "The budget ran out before the goal was met",
  } satisfies Record<GoalState, string>,
  verdict: (verdict: string, reason: string) => (reason ? `${verdict}: ${reason}` : `${verdict}.`),
  details: "The whole goal",
  clear: "Clear",
  clearLabel: "Clear the goal",
};
