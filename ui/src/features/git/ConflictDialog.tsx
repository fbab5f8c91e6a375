import { useQuery } from "@tanstack/react-query";
import { FileQuestionMark } from "lucide-react";
import { useState } from "react";
import { call } from "../../bridge/call";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Empty, Failed, Loading } from "../../components/Empty";
import { ErrorNotice, Notice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import type { Conflict, ConflictChoice, Place, Resolution, Shown } from "../../generated/api";
import { t } from "../../messages";
import { closeDialog } from "../../state/dialogs";
import { useGitState } from "../../state/git";
import { useCommand } from "../../state/queries";
import { ConflictParts, disputedPositions } from "./ConflictParts";
import "./git.css";

export default function ConflictDialog({ place, path }: { place: Place; path: Shown }) {
  const file = { workspace: place.workspace, path };
  const git = useGitState(place.workspace);
  const read = useQuery({ queryKey: ["conflict", file], queryFn: () => call("read_conflict", file), gcTime: 0 });
  const { mutate, isPending, error } = useCommand("resolve_conflict");
  const [choices, setChoices] = useState<Record<number, ConflictChoice>>({});
  const conflict = read.isFetching || read.error ? undefined : read.data;
  const disputed = disputedPositions(conflict?.parts ?? []);
  const chosen = disputed.flatMap((position) => choices[position] ?? []);

  function reload() {
    setChoices({});
    void read.refetch();
  }

  function resolve({ version }: Conflict, resolution: Resolution) {
    mutate(
      { place, file, version, resolution },
      { onSuccess: closeDialog, onError: ({ code }) => code === "stale" && reload() },
    );
  }

  return (
    <Dialog title={<ShownText text={t.conflict.resolveOne(path)} />} size="large" onClose={closeDialog}>
      {read.isFetching && <Loading />}
      {!read.isFetching && read.error && <Failed title={t.conflict.failed} error={read.error} onRetry={reload} />}
      {conflict && (
        <>
          {conflict.parts.length > 0 ? (
            <ConflictParts
              parts={conflict.parts}
              choices={choices}
              onChoose={(position, choice) => setChoices({ ...choices, [position]: choice })}
            />
          ) : (
            <Empty icon={FileQuestionMark} title={t.conflict.wholeOnly} hint={whyWhole(conflict)} />
          )}
          <div className="dialog-foot">
            {error?.code === "stale" && <Notice tone="warning" text={t.conflict.stale} hint={t.conflict.staleHint} />}
            {error && error.code !== "stale" && <ErrorNotice error={error} />}
            {git?.type === "repository" && git.operation === "rebase" && (
              <p className="dim small">{t.conflict.sidesInRebase}</p>
            )}
            <div className="git-buttons">
              {(["ours", "theirs"] as const).map((side) => (
                <Button key={side} disabled={isPending} onClick={() => resolve(conflict, { type: side })}>
                  {conflict[`${side}Exists`] ? t.conflict.whole[side] : t.conflict.deletion[side]}
                </Button>
              ))}
              {conflict.parts.length > 0 && (
                <>
                  <span className="spacer conflict-progress dim small" role="status">
                    {disputed.length > 0 ? t.conflict.chosen(chosen.length, disputed.length) : t.conflict.noMarkers}
                  </span>
                  <Button
                    look="primary"
                    disabled={isPending || chosen.length < disputed.length}
                    onClick={() => resolve(conflict, { type: "parts", choices: chosen })}
                  >
                    {t.conflict.confirm}
                  </Button>
                </>
              )}
            </div>
          </div>
        </>
      )}
    </Dialog>
  );
}

function whyWhole({ oursExists, theirsExists }: Conflict): string {
  if (oursExists && theirsExists) return t.conflict.binary;
  return t.conflict.deletedBy[oursExists ? "theirs" : theirsExists ? "ours" : "both"];
}
