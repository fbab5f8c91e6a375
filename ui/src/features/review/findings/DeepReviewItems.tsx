import { Bug, type LucideIcon, Scissors, ShieldAlert } from "lucide-react";
import { MenuItem } from "../../../components/MenuItem";
import type { ReviewKind } from "../../../generated/api";
import { t } from "../../../messages";
import { askAgent } from "../../../state/sending";
import { showError } from "../../../state/toasts";

/** The prefix names the engine's own command, also where a skill has taken the short name. */
const REVIEWS: [ReviewKind, LucideIcon, string][] = [
  ["review", Bug, "/treadle:review"],
  ["security", ShieldAlert, "/treadle:security-review"],
  ["simplify", Scissors, "/treadle:simplify"],
];

export default function DeepReviewItems() {
  return REVIEWS.map(([kind, icon, command]) => (
    <MenuItem key={kind} icon={icon} {...t.findings.kinds[kind]} onSelect={() => askAgent(command).catch(showError)} />
  ));
}
