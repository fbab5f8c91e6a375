import { useState } from "react";
import { Button } from "../../components/Button";
import { FormField, FormProblem } from "../../components/FormField";
import { ErrorNotice } from "../../components/Notice";
import type { SetCheckpointCaps } from "../../generated/api";
import { t } from "../../messages";
import { useCommand } from "../../state/queries";
import { readWhole } from "../../text/amounts";

const FILE_MB = { least: 1, most: 32 };
const PROJECT_MB = { least: 16, most: 2 ** 32 - 1 };

/** A lower cap deletes checkpoints, so leaving a field saves nothing. */
export function Caps({ saved, onChanged }: { saved: SetCheckpointCaps; onChanged: () => void }) {
  const [typed, setTyped] = useState({ file: String(saved.maxFileMb), project: String(saved.maxProjectMb) });
  const [problem, setProblem] = useState<string>();
  const { mutate, isPending, isSuccess, error, reset } = useCommand("set_checkpoint_caps");

  function edit(change: Partial<typeof typed>) {
    setTyped({ ...typed, ...change });
    setProblem(undefined);
    reset();
  }

  function save() {
    const maxFileMb = readWhole(typed.file, FILE_MB);
    const maxProjectMb = readWhole(typed.project, PROJECT_MB);
    if (!maxFileMb) setProblem(t.storage.fileCapRange(FILE_MB.least, FILE_MB.most));
    else if (!maxProjectMb) setProblem(t.storage.projectCapRange(PROJECT_MB.least));
    else if (!isPending) mutate({ maxFileMb, maxProjectMb }, { onSuccess: () => onChanged() });
  }

  return (
    <section>
      <h2>{t.storage.caps}</h2>
      <div className="storage-caps">
        <FormField
          label={t.storage.fileCap}
          hint={t.storage.fileCapHint}
          inputMode="numeric"
          value={typed.file}
          onChange={(file) => edit({ file })}
          onEnter={save}
        />
        <FormField
          label={t.storage.projectCap}
          hint={t.storage.projectCapHint}
          inputMode="numeric"
          value={typed.project}
          onChange={(project) => edit({ project })}
          onEnter={save}
        />
      </div>
      <FormProblem text={problem} />
      {error && <ErrorNotice error={error} />}
      <div className="beside">
        <Button aria-disabled={isPending} onClick={save}>
          {t.storage.saveCaps}
        </Button>
        <span className="dim" role="status">
          {isSuccess && t.common.saved}
        </span>
      </div>
    </section>
  );
}
