import { ClipboardPaste } from "lucide-react";
import type { ReactNode } from "react";
import { isRemote } from "../../bridge/transport";
import { Button } from "../../components/Button";
import { ErrorNotice } from "../../components/Notice";
import type { ApiError, ProjectId } from "../../generated/api";
import { t } from "../../messages";
import { github } from "../../messages/lazy";
import { useToken } from "./useToken";

interface Props {
  project: ProjectId;
  error: ApiError;
  onRetry?: () => void;
  /** A new token is saved. What failed is not done again by that. */
  onToken?: () => void;
  /** More buttons. */
  children?: ReactNode;
}

/** A failed call, with the way to give a token where one is missing or has expired. */
export function GitHubError({ project, error, onRetry, onToken, children }: Props) {
  const token = useToken(project);
  const wantsToken = (error.code === "missingKey" || error.code === "wrongKey") && !isRemote();
  return (
    <>
      <ErrorNotice error={error}>
        {wantsToken && (
          <Button disabled={token.isPending} onClick={() => token.mutate("paste_github_token", { onSuccess: onToken })}>
            <ClipboardPaste />
            {github.account.paste}
          </Button>
        )}
        {children}
        {onRetry && <Button onClick={onRetry}>{t.common.tryAgain}</Button>}
      </ErrorNotice>
      {token.error && <ErrorNotice error={token.error} />}
    </>
  );
}
