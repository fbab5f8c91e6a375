import { t } from "../../messages";
import { ShownText } from "../ShownText";
import { HunkBody, type HunkBodyProps } from "./HunkBody";

export function HunkView(props: HunkBodyProps) {
  const { oldStart, newStart, heading } = props.hunk;
  return (
    <div className="hunk">
      {Math.max(oldStart, newStart) > 1 && (
        <div className="hunk-heading truncate">
          {t.diff.hunkAt(newStart)}
          <code>
            <ShownText text={heading} />
          </code>
        </div>
      )}
      <HunkBody {...props} />
    </div>
  );
}
