import { CalendarClock } from "lucide-react";
import { useState } from "react";
import { Button } from "../../components/Button";
import { ConfirmDialog } from "../../components/ConfirmDialog";
import type { Board } from "../../generated/api";
import { t } from "../../messages";
import { schedules } from "../../messages/lazy";
import { openDialog } from "../../state/dialogs";
import { isRunning } from "../../state/overview";
import { resumeThread, stopThread } from "../../state/threadActions";
import { ShowSidebar } from "./ShowSidebar";
import { nextAction } from "./standing";

export function AgentsHeader({ board }: { board: Board | null }) {
  const [confirming, setConfirming] = useState(false);
  const agents = board?.agents ?? [];
  const running = agents.filter(({ row }) => isRunning(row));
  const working = running.filter(({ row }) => row.state === "working").length;
  const waiting = new Set(board?.inbox.map(({ row }) => row.id)).size;
  const ready = agents.filter((agent) => nextAction(agent) === "merge").length;
  const interrupted = agents.filter((agent) => nextAction(agent) === "resume");

  async function resumeAll() {
    for (const { row } of interrupted.toReversed()) await resumeThread(row.id);
  }

  function stopAll() {
    for (const { row } of running) stopThread(row.id);
    setConfirming(false);
  }

  return (
    <header className="bar">
      <ShowSidebar />
      <h1>{t.agents.title}</h1>
      <span className="spacer dim truncate">{agents.length > 0 && t.agents.counts(working, waiting, ready)}</span>
      <Button
        className="agents-schedules"
        aria-label={schedules.title}
        onClick={() => openDialog({ type: "schedules" })}
      >
        <CalendarClock />
        <span>{schedules.title}</span>
      </Button>
      {running.length === 0 && interrupted.length > 1 ? (
        <Button key="resume" onClick={resumeAll}>
          {t.agents.resumeAll(interrupted.length)}
        </Button>
      ) : (
        <Button disabled={running.length === 0} onClick={() => setConfirming(true)}>
          {t.agents.stopAll}
        </Button>
      )}
      <Button look="primary" onClick={() => openDialog({ type: "startAgents" })}>
        {t.agents.start.title}
      </Button>
      {confirming && (
        <ConfirmDialog
          title={t.agents.stopAllTitle(running.length)}
          confirm={t.agents.stopAllConfirm}
          onConfirm={stopAll}
          onClose={() => setConfirming(false)}
        >
          <p>{t.agents.stopAllText}</p>
        </ConfirmDialog>
      )}
    </header>
  );
}
