import { FileArchive, FolderOpen } from "lucide-react";
import { useState } from "react";
import { Button } from "../../components/Button";
import { t } from "../../messages";
import { FieldsForm } from "./FieldsForm";
import { PreviewOutcome, usePluginPreview } from "./PreviewOutcome";

/** SHA-1 or SHA-256. */
const WHOLE_HASH = /^([0-9a-f]{40}|[0-9a-f]{64})$/i;

export function InstallPlugin() {
  const preview = usePluginPreview();
  // The form starts afresh after each plugin that it led to.
  const [fromGit, setFromGit] = useState(0);
  return (
    <section>
      <div className="beside extension-heading">
        <h2 className="spacer">{t.plugins.installTitle}</h2>
        <Button disabled={preview.isPending} onClick={() => preview.mutate({ type: "folder" })}>
          <FolderOpen />
          {t.plugins.fromFolder}
        </Button>
        <Button disabled={preview.isPending} onClick={() => preview.mutate({ type: "zip" })}>
          <FileArchive />
          {t.plugins.fromZip}
        </Button>
      </div>
      <FieldsForm
        key={fromGit}
        fields={{
          url: { label: t.plugins.gitAddress },
          commit: { label: t.plugins.commit, placeholder: t.plugins.commitExample },
        }}
        action={t.plugins.fromGit}
        pending={preview.isPending}
        check={({ commit }) => (WHOLE_HASH.test(commit) ? undefined : t.plugins.commitProblem)}
        onSubmit={({ url, commit }) => preview.mutate({ type: "git", url, commit: commit.toLowerCase() })}
      />
      <PreviewOutcome
        preview={preview}
        onInstalled={() => preview.variables?.type === "git" && setFromGit(fromGit + 1)}
      />
    </section>
  );
}
