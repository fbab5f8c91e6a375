import { Button } from "../../components/Button";
import { ErrorNotice, Notice } from "../../components/Notice";
import { t } from "../../messages";
import { useCommand } from "../../state/queries";
import { PreviewDialog } from "./PreviewDialog";

export function usePluginPreview() {
  return useCommand("preview_plugin");
}

interface Props {
  preview: ReturnType<typeof usePluginPreview>;
  onInstalled?: () => void;
}

/** What comes of asking for a plugin: the wait, the error, or the preview to install from. */
export function PreviewOutcome({ preview: { data, error, isPending, reset }, onInstalled }: Props) {
  if (error) return <ErrorNotice error={error} />;
  if (isPending) {
    return (
      <Notice tone="note" text={t.plugins.fetching}>
        <Button onClick={reset}>{t.common.cancel}</Button>
      </Notice>
    );
  }
  return data ? <PreviewDialog key={data.id} preview={data} onInstalled={onInstalled} onClose={reset} /> : null;
}
