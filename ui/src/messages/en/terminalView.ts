/** The terminal's own page loads only these, and not the whole catalogue. */
export const terminalView = {
  title: "Terminal",
  input: "Terminal input",
  find: "Find in the terminal",
  findPlaceholder: "Find",
  previous: "Previous match",
  next: "Next match",
  closeFind: "Close the search",
  matches: (at: number, all: number) => (all === 0 ? "No matches" : at < 0 ? `${all}+` : `${at + 1} of ${all}`),
  copy: "Copy",
  copyFailed: "Could not copy",
  quote: "Add to message",
  openLink: (isMac: boolean, url: string) => `${isMac ? "⌘" : "Ctrl"}+click to open ${url}`,
  withKey: (label: string, isMac: boolean, key: string) => `${label} (${isMac ? "⌘" : "Ctrl Shift"} ${key})`,
  unreachable: "The terminal does not answer.",
};
