import { call } from "../../../bridge/call";
import { ShownText } from "../../../components/ShownText";
import type { AgentSettings, Project } from "../../../generated/api";
import { t } from "../../../messages";
import { restoreSpans, spellOut } from "../../../text/spans";
import { SavedField } from "./SavedField";

interface Props {
  project: Project;
  settings: AgentSettings;
  onSaved: () => Promise<unknown>;
}

export function SetupCommand({ project, settings: { setup, setupInFile }, onSaved }: Props) {
  const words = t.agentSettings;
  const hint = t.common.sentences([words.setupHint(project.name), setupInFile && words.setupInFile]);

  async function save(typed: string) {
    await call("set_worktree_setup", { project: project.id, command: restoreSpans(typed.trim()) });
    await onSaved();
  }

  return (
    <section className="setup-command">
      <SavedField
        className="mono"
        label={words.setup}
        hint={<ShownText text={hint} />}
        placeholder={words.setupExample}
        readOnly={setupInFile}
        saved={spellOut(setup ?? "")}
        onSave={save}
      />
    </section>
  );
}
