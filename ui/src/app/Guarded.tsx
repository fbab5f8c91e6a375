import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { Empty } from "../components/Empty";
import { ErrorBoundary } from "../components/ErrorBoundary";
import { t } from "../messages";

/** Keeps a fault in one part of the window from taking the rest with it. */
export function Guarded({ children }: { children: ReactNode }) {
  const fallback = (
    <Empty icon={CircleAlert} title={t.errors.crashed} hint={t.errors.crashedHint}>
      <Button onClick={() => location.reload()}>{t.errors.reload}</Button>
    </Empty>
  );
  return <ErrorBoundary fallback={fallback}>{children}</ErrorBoundary>;
}
