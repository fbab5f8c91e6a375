export const drawer = {
  label: "Terminals and jobs",
  show: "Show terminals and jobs",
  hide: "Hide terminals and jobs",
  close: "Hide the drawer",
  resize: "Resize terminals and jobs",
  showJobs: "Show jobs",
};

export const terminals = {
  title: "Terminal",
  start: "Start a terminal",
  add: "New terminal",
  tab: (shell: string, terminal: number) => `${shell} ${terminal}`,
  name: (terminal: number) => `Terminal ${terminal}`,
  close: (terminal: number) => `Close terminal ${terminal}`,
  none: "No terminal",
  noneHint: "A terminal is your own shell in this workspace, outside the sandbox.",
  failed: "The terminals could not be listed",
  exited: "Exited",
  ended: (how: string | undefined) => (how ? `The shell has ended: ${how}.` : "The shell has ended."),
  lend: "Lend to agent",
  lendHeading: "Let the agent use this terminal for",
  lendHint: "It sees only what is printed from now on. What it types runs outside the sandbox.",
  lent: "Lent to the agent",
  someLent: "A terminal is lent to the agent",
  lentFor: (time: string) => `The agent can read and type here for ${time} more.`,
  takeBack: "Take back",
};
