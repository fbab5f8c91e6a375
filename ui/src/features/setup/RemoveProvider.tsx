import { useState } from "react";
import { Button } from "../../components/Button";
import { ErrorNotice, Notice } from "../../components/Notice";
import type { Provider } from "../../generated/api";
import { t } from "../../messages";
import { useProviderCommand } from "../../state/models";

/** It asks first, because the saved key goes too. */
export function RemoveProvider({ provider: { id, name } }: { provider: Provider }) {
  const [asking, setAsking] = useState(false);
  const remove = useProviderCommand("remove_provider");
  return (
    <>
      <Button look="quiet" aria-expanded={asking} onClick={() => setAsking(!asking)}>
        {t.providerForm.remove}
      </Button>
      {asking && (
        <Notice tone="warning" text={t.providerForm.removeQuestion(name)} hint={t.providerForm.removeHint}>
          <Button onClick={() => setAsking(false)}>{t.common.cancel}</Button>
          <Button disabled={remove.isPending} onClick={() => remove.mutate({ provider: id })}>
            {t.providerForm.removeConfirm}
          </Button>
        </Notice>
      )}
      {asking && remove.error && <ErrorNotice error={remove.error} />}
    </>
  );
}
