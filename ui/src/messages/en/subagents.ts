export const subagents = {
  card: (name: string) => `Subagent: ${name}`,
  background: "in the background",
  started: "Started",
  taskOf: (name: string) => `Task of ${name}`,
  resultOf: (name: string) => `Result of ${name}`,
  stopOne: (name: string) => `Stop the subagent ${name}`,
  open: "Open transcript",
  openOne: (name: string) => `Open transcript of ${name}`,
  asks: (title: string) => `Asked by the subagent “${title}”`,
};

export const messages = {
  to: (title: string | null) => (title === null ? "Message to another thread" : `Message to “${title}”`),
  fromThread: "Message from the thread",
  fromSubagent: "Result from the subagent",
  received: (lead: string, title: string) => `${lead} ${title}`,
  textFrom: (title: string) => `Text from ${title}`,
  notYours: "not from you",
  notYoursHint: "Another agent wrote this. It approves nothing.",
};
