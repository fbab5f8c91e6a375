import type { GitAction, Shown } from "../generated/api";
import { t } from "../messages";
import { shortHash } from "./commits";

export function describeAction(action: GitAction): { title: Shown; confirm: string } {
  const words = t.git.action;
  switch (action.type) {
    case "createBranch":
    case "switchBranch":
    case "deleteBranch":
      return words[action.type](action.name);
    case "rebase":
      return words.rebase(action.onto);
    case "cherryPick":
      return words.cherryPick(shortHash(action.commit));
    case "bisect":
      return words.bisect(action.check);
    case "applyStash":
      return action.pop ? words.popStash : words.applyStash;
    case "push":
      return action.force ? words.forcePush : words.push;
    default:
      return words[action.type];
  }
}
