import { CircleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { ApiError, Shown } from "../generated/api";
import { t } from "../messages";
import { Button } from "./Button";
import { ShownText } from "./ShownText";

interface Props {
  icon: LucideIcon;
  title: string;
  hint?: Shown;
  children?: ReactNode;
}

/** Fills a view that has nothing else to show. */
export function Empty({ icon: Icon, title, hint, children }: Props) {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      {hint && (
        <p>
          <ShownText text={hint} />
        </p>
      )}
      {children}
    </div>
  );
}

export function Failed({ title, error, onRetry }: { title: string; error: ApiError; onRetry: () => void }) {
  return (
    <Empty icon={CircleAlert} title={title} hint={error.message}>
      {error.hint && (
        <p>
          <ShownText text={error.hint} />
        </p>
      )}
      <Button onClick={onRetry}>{t.common.tryAgain}</Button>
    </Empty>
  );
}

export function Loading({ text = t.common.loading }: { text?: string }) {
  return (
    <div className="empty loading" role="status">
      {text}
    </div>
  );
}
