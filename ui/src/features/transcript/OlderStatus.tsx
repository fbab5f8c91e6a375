import { useContext } from "react";
import { Button } from "../../components/Button";
import { ErrorNotice } from "../../components/Notice";
import { t } from "../../messages";
import { Watched } from "./watched";

export function OlderStatus() {
  const { useThread, loadOlder } = useContext(Watched);
  const older = useThread((open) => open.older);
  if (older === "idle") return null;
  return (
    <div className="transcript-older">
      {older === "loading" ? (
        <span className="tag loading" role="status">
          {t.transcript.loadingOlder}
        </span>
      ) : (
        <ErrorNotice error={older}>
          <Button onClick={loadOlder}>{t.common.tryAgain}</Button>
        </ErrorNotice>
      )}
    </div>
  );
}
