import { MenuItem } from "../../components/MenuItem";
import type { ReviewAction } from "../../generated/api";
import { t } from "../../messages";
import { KEYS } from "./keys";

interface Props {
  actions: ReviewAction[];
  onAct: (action: ReviewAction) => void;
  onEditor: (() => void) | undefined;
}

export default function FileMenuItems({ actions, onAct, onEditor }: Props) {
  return (
    <>
      {actions.map((action) => (
        <MenuItem
          key={action}
          label={t.common.withKeys(t.review.onFile(action), t.review.fileKey(KEYS[action]))}
          onSelect={() => onAct(action)}
        />
      ))}
      {onEditor && <MenuItem label={t.files.openInEditor} onSelect={onEditor} />}
    </>
  );
}
