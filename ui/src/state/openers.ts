import { isRemote } from "../bridge/transport";
import { openFile } from "./dialogs";
import { attempt } from "./toasts";

/** What the paths and links in a model's Markdown do. */
export const OPENERS = {
  get file() {
    return isRemote() ? undefined : openFile;
  },
  link: (url: string) => void attempt("open_link", { url }),
};
