export const language = {
  title: "Language",
  system: "System",
  command: (name: string) => `Language: ${name}`,
  unsaved: "Changing the language reloads the window, and text that is not saved would be lost.",
  unsavedHint: "Save or send what you are editing first.",
  anyway: "Change anyway",
  notStored: "The language could not be saved: storage is full or turned off.",
};
