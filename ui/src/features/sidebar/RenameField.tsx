import { useEffect, useRef, useState } from "react";
import { isComposing } from "../../components/keyboard";
import { TextField } from "../../components/TextField";
import { LIMITS, type ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { renameThread } from "../../state/threadActions";

interface Props {
  thread: ThreadId;
  title: string;
  onEnd: (byKey: boolean) => void;
}

/** Enter or leaving it saves, and Esc cancels. If the save fails, the field stays with its text. */
export function RenameField({ thread, title, onEnd }: Props) {
  const [text, setText] = useState(title);
  const field = useRef<HTMLInputElement>(null);
  const ending = useRef(false);

  useEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);

  async function save(byKey: boolean) {
    if (ending.current) return;
    ending.current = true;
    const wanted = text.trim();
    if (wanted === "" || wanted === title || (await renameThread(thread, wanted))) onEnd(byKey);
    else ending.current = false;
  }

  return (
    <TextField
      ref={field}
      className="thread-row-rename"
      label={t.sidebar.titleField}
      value={text}
      maxLength={LIMITS.titleChars}
      onChange={setText}
      onEnter={() => save(true)}
      onBlur={() => save(false)}
      onKeyDown={(event) => {
        if (event.key !== "Escape" || isComposing(event.nativeEvent)) return;
        event.preventDefault();
        ending.current = true;
        onEnd(true);
      }}
    />
  );
}
