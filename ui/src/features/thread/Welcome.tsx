import { CircleDot } from "lucide-react";
import { isRemote } from "../../bridge/transport";
import { Button } from "../../components/Button";
import { Logo } from "../../components/Logo";
import { ShownText } from "../../components/ShownText";
import type { Project } from "../../generated/api";
import { t } from "../../messages";
import { openDialog } from "../../state/dialogs";
import { ImportOffer } from "../extensions/ImportOffer";

export function Welcome({ project }: { project: Project }) {
  return (
    <div className="empty welcome">
      <Logo size={40} />
      <h2>
        <ShownText text={t.thread.welcome(project.name)} />
      </h2>
      <p>{t.thread.welcomeHint}</p>
      <Button onClick={() => openDialog({ type: "issues" })}>
        <CircleDot />
        {t.thread.fromIssue}
      </Button>
      {!isRemote() && <ImportOffer />}
    </div>
  );
}
