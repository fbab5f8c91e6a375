import { MenuItem, MenuSeparator } from "../../components/MenuItem";
import type { OfReview } from "../../generated/api";
import { t } from "../../messages";
import { setPreferences, usePreferences } from "../../state/preferences";
import type { Changes } from "../../state/review";
import { actionsFor, actOn } from "../../state/reviewActions";

interface Props {
  of: OfReview;
  changes: Changes;
  onRevertAll: () => void;
}

export default function ReviewMenuItems({ of, changes: { files, inRepository, version }, onRevertAll }: Props) {
  const ignoreWhitespace = usePreferences((preferences) => preferences.ignoreWhitespace);
  const actions = [...new Set(files.flatMap((file) => actionsFor(of.scope, inRepository, file)))];
  const harmless = actions.filter((action) => action !== "revert");
  return (
    <>
      <MenuItem
        label={t.review.ignoreWhitespace}
        checked={ignoreWhitespace}
        onSelect={() => setPreferences({ ignoreWhitespace: !ignoreWhitespace })}
      />
      {actions.length > 0 && <MenuSeparator />}
      {harmless.map((action) => (
        <MenuItem
          key={action}
          label={t.review.onAll(action)}
          onSelect={() => actOn(of, action, { type: "all", version })}
        />
      ))}
      {actions.includes("revert") && <MenuItem label={t.review.onAll("revert")} onSelect={onRevertAll} />}
    </>
  );
}
