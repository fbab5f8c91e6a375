import { Check, FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../components/Button";
import { Logo } from "../../components/Logo";
import { ShownText } from "../../components/ShownText";
import type { Project } from "../../generated/api";
import { t } from "../../messages";
import { useSetup } from "../../state/models";
import { pickFolder } from "../../state/navigation";
import { ModelSection } from "./ModelSection";
import "./setup.css";

/** The window moves on by itself once both steps are done. */
export default function FirstStart({ project }: { project: Project | undefined }) {
  const model = useSetup((setup) => setup.defaultModel);
  return (
    <main className="first-start">
      <div>
        <header>
          <Logo size={44} />
          <div>
            <h1>{t.firstStart.title}</h1>
            <p className="dim">{t.firstStart.lead}</p>
          </div>
        </header>
        <Step
          number={1}
          title={t.firstStart.folder}
          detail={project?.name ?? t.firstStart.folderHint}
          done={project !== undefined}
          action={
            <Button look={project ? "plain" : "primary"} onClick={pickFolder}>
              <FolderOpen />
              {project ? t.firstStart.pickAnother : t.firstStart.pick}
            </Button>
          }
        />
        <Step
          number={2}
          title={t.firstStart.model}
          detail={model ? t.models.current(model) : t.firstStart.modelHint}
          done={model !== null}
        >
          {!model && <ModelSection />}
        </Step>
      </div>
    </main>
  );
}

interface StepProps {
  number: number;
  title: string;
  detail: string;
  done: boolean;
  action?: ReactNode;
  children?: ReactNode;
}

function Step({ number, title, detail, done, action, children }: StepProps) {
  return (
    <section className="step" aria-label={title}>
      <div className="step-head">
        <span className="step-number" data-done={done}>
          {done ? <Check role="img" aria-label={t.firstStart.done} /> : number}
        </span>
        <div className="spacer">
          <h2>{title}</h2>
          <p className="dim">
            <ShownText text={detail} />
          </p>
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}
