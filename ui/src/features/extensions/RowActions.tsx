import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { call } from "../../bridge/call";
import { Button } from "../../components/Button";
import { ConfirmDialog } from "../../components/ConfirmDialog";
import { ErrorNotice } from "../../components/Notice";
import { t } from "../../messages";
import { useExtensionCommand } from "../../state/extensions";
import { spellOut } from "../../text/spans";
import type { RowProps } from "./ExtensionRow";
import { PreviewOutcome, usePluginPreview } from "./PreviewOutcome";

/** The buttons that a row has, if any, and what came of the last one. */
export function RowActions({ project, extension, onReview }: RowProps & { onReview: () => void }) {
  const { id, kind, name, status, canRemove, isRemote } = extension;
  const words = t.extensions;
  const label = spellOut(name);
  const [removing, setRemoving] = useState(false);
  const update = usePluginPreview();
  const action = useMutation({
    mutationFn: (command: keyof typeof words.working) => call(command, { project, extension: id }),
  });

  const undecided = status === "untrusted" || status === "changed";
  const startable = (kind === "server" || kind === "agent") && !undecided && status !== "off" && status !== "setAside";
  const updatable = kind === "plugin" && canRemove;
  if (!undecided && !startable && !isRemote && !canRemove) return null;

  const said = action.isPending ? words.working[action.variables] : action.isSuccess && words.worked[action.variables];
  return (
    <>
      <div className="extension-actions">
        {undecided && (
          <Button look="primary" aria-label={words.on(words.review, label)} onClick={onReview}>
            {words.review}
          </Button>
        )}
        {startable && (
          <Button
            aria-label={words.on(words.test, label)}
            disabled={action.isPending && action.variables === "check_extension"}
            onClick={() => action.mutate("check_extension")}
          >
            {words.test}
          </Button>
        )}
        {isRemote && startable && (
          <Button
            look={status === "needsSignIn" ? "primary" : "quiet"}
            aria-label={words.signInTo(label)}
            onClick={() => action.mutate("sign_in")}
          >
            {words.signIn}
          </Button>
        )}
        {isRemote && status !== "needsSignIn" && (
          <Button look="quiet" aria-label={words.signOutOf(label)} onClick={() => action.mutate("sign_out")}>
            {words.signOut}
          </Button>
        )}
        {updatable && (
          <Button
            aria-label={words.on(t.plugins.update, label)}
            disabled={update.isPending}
            onClick={() => update.mutate({ type: "update", plugin: name })}
          >
            {t.plugins.update}
          </Button>
        )}
        {canRemove && (
          <Button look="quiet" aria-label={words.on(words.remove, label)} onClick={() => setRemoving(true)}>
            {words.remove}
          </Button>
        )}
        <span className="dim small" role="status">
          {said}
        </span>
      </div>
      {action.error && <ErrorNotice error={action.error} />}
      <PreviewOutcome preview={update} />
      {removing && <RemoveDialog project={project} extension={extension} onClose={() => setRemoving(false)} />}
    </>
  );
}

function RemoveDialog({ project, extension: { id, kind, name }, onClose }: RowProps & { onClose: () => void }) {
  const { mutate, isPending, error } = useExtensionCommand("remove_extension", kind);
  return (
    <ConfirmDialog
      title={t.extensions.removeTitle(name)}
      confirm={t.extensions.remove}
      busy={isPending}
      onConfirm={() => mutate({ project, extension: id }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <p>{kind === "plugin" ? t.extensions.uninstallHint : t.extensions.removeHint}</p>
      {error && <ErrorNotice error={error} />}
    </ConfirmDialog>
  );
}
