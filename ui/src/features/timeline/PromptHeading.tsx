import { History } from "lucide-react";
import { IconButton } from "../../components/Button";
import { ShownText } from "../../components/ShownText";
import type { Place, Prompt } from "../../generated/api";
import { t } from "../../messages";
import { rewindToMessage } from "../../state/rewind";
import { spellOut } from "../../text/spans";

export function PromptHeading({ place, prompt }: { place: Place; prompt: Prompt | null }) {
  if (!prompt) return <h3 className="timeline-no-prompt dim small">{t.timeline.noPrompt}</h3>;
  const text = prompt.text.trim() || t.timeline.imagesOnly;
  return (
    <div className="timeline-prompt beside">
      <h3 className="spacer truncate" title={spellOut(text)}>
        <ShownText text={text} />
      </h3>
      {place.thread && (
        <IconButton
          icon={History}
          label={t.timeline.rewindBefore(spellOut(text))}
          onClick={() => rewindToMessage(prompt.item, text)}
        />
      )}
    </div>
  );
}
