import type { BudgetScope, Measure } from "../../generated/api";

const measure = { money: "Dollars", tokens: "Tokens", turns: "Turns", time: "Minutes" } satisfies Record<
  Measure,
  string
>;
const kind = { money: "dollar", tokens: "token", turns: "turn", time: "time" } satisfies Record<Measure, string>;
const whose = { run: "this run's", thread: "this thread's", day: "today's" } satisfies Record<BudgetScope, string>;

export const budgets = {
  title: "Budgets",
  hint: "A run stops when it reaches a limit, and offers to raise it. Leave a field empty for no limit.",
  ownHint: "A limit set here holds for this thread alone, or for today alone. An empty field follows Settings.",
  countsHint: "Tokens include cached ones. Turns are the agent's replies. Time spent waiting for you does not count.",
  measure,
  usualScope: { run: "Per run", thread: "Per thread", day: "Per day" } satisfies Record<BudgetScope, string>,
  ownScope: { run: "This run", thread: "This thread", day: "Today" } satisfies Record<BudgetScope, string>,
  field: (of: Measure, scope: string) => `${measure[of]} ${scope.toLowerCase()}`,
  notSaved: (field: string, typed: string) => `${field} was not set to “${typed}”.`,
  noLimit: "No limit",
  used: (amount: string) => `${amount} used`,
  usedToday: (amount: string) => `${amount} today`,
  raisedToday: (limit: string) => `Today only: ${limit}`,
  unpriced: "Some calls today had no known price, and are missing from the dollars used.",
  open: "Open budgets",
  stopped: (scope: BudgetScope, of: Measure) => `Stopped at ${whose[scope]} ${kind[of]} budget.`,
  stoppedUse: (used: string, limit: string) => `Used ${used} of ${limit}.`,
  stoppedNeed: (needed: string) => `The next request could take ${needed}.`,
  newLimit: "New limit",
  raiseScope: { run: "per run in this thread", thread: "for this thread", day: "for today" } satisfies Record<
    BudgetScope,
    string
  >,
  raise: "Raise and continue",
  freshRun: "Continue starts a new run, which counts from nothing.",
  tooLow: (least: string) => `To continue, the limit must be above ${least}.`,
};

export const usage = {
  label: "Usage and budgets",
  none: "Usage",
  context: (percent: number) => `${percent}% context`,
  tokens: (amount: string) => `${amount} tokens`,
  contextHeading: "Context",
  cache: "Cache hits",
  cost: "Cost",
  notYet: "None yet",
  unknown: "Unknown",
  compact: "Compact",
  compactHint: "Sum up the history to free context",
};

export const amounts = {
  problem: (field: string, problem: string) => `${field}: ${problem}`,
  /** Puts the language's own units into the form that the parsers read. */
  plain: (typed: string) => typed,
  example: {
    money: "Write an amount of dollars, such as 5 or $1.50.",
    tokens: "Write a whole number of tokens, such as 50,000, 200k or 1.5M.",
    turns: "Write a whole number, such as 50.",
    time: "Write a number of minutes, such as 30, or a time such as 90s or 2h.",
  } satisfies Record<Measure, string>,
  comma: "A comma could be read two ways. Use a point for decimals, as in 1.5, and leave other commas out.",
  tooFine: "That has too many decimal places.",
  tooLarge: "That is too large.",
  zero: "It must be more than zero.",
};
