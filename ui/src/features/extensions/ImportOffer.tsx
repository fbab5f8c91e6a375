import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { Button, IconButton } from "../../components/Button";
import { t } from "../../messages";
import { openExtensions } from "../../state/extensions";
import { focusComposer } from "../../state/focus";
import { dismissImportOffer, importQuery, useImportDismissed } from "../../state/importOffer";

/** Nobody asked for it, so it looks once, and leaves a failure for the Import page to report. */
export function ImportOffer() {
  const dismissed = useImportDismissed();
  const { data } = useQuery({ ...importQuery, enabled: !dismissed, staleTime: Infinity });
  const agents = new Set(data?.filter(({ problem }) => problem === null).map(({ from }) => t.importing.from[from]));
  if (dismissed || agents.size === 0) return null;

  function dismiss() {
    dismissImportOffer();
    focusComposer();
  }

  return (
    <div className="import-offer">
      <Button look="quiet" onClick={() => openExtensions("import")}>
        {t.importing.offer([...agents])}
      </Button>
      <IconButton icon={X} label={t.importing.dismiss} onClick={dismiss} />
    </div>
  );
}
