import { GitFork, History } from "lucide-react";
import { useState } from "react";
import { isRemote } from "../../bridge/transport";
import { IconButton } from "../../components/Button";
import type { ItemId, Shown, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { rewindToMessage } from "../../state/rewind";
import { forkThread } from "../../state/threadActions";
import { useReadOnly } from "./watched";

interface Props {
  thread: ThreadId;
  item: ItemId;
  /** Set for the user's own message, which can be rewound to. */
  sent?: Shown;
}

export function MessageActions({ thread, item, sent }: Props) {
  const [forking, setForking] = useState(false);
  if (useReadOnly() || isRemote()) return null;

  function fork() {
    setForking(true);
    void forkThread(thread, item).finally(() => setForking(false));
  }

  return (
    <div className="message-actions">
      {sent !== undefined && (
        <IconButton icon={History} label={t.rewind.fromMessage} onClick={() => rewindToMessage(item, sent)} />
      )}
      <IconButton icon={GitFork} label={t.rewind.forkHere} aria-disabled={forking} onClick={() => forking || fork()} />
    </div>
  );
}
