import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { ApiError, Shown } from "../generated/api";
import { ShownText } from "./ShownText";

const ICONS = { note: Info, warning: TriangleAlert, error: CircleAlert };

interface Props {
  tone: keyof typeof ICONS;
  text: Shown;
  hint?: Shown | null;
  /** Buttons. */
  children?: ReactNode;
}

export function Notice({ tone, text, hint, children }: Props) {
  const Icon = ICONS[tone];
  return (
    <div
      className="notice"
      data-tone={tone}
      data-hinted={hint ? true : undefined}
      role={tone === "error" ? "alert" : "status"}
    >
      <Icon />
      <div className="notice-body">
        <div className="notice-text">
          <p>
            <ShownText text={text} />
          </p>
          {hint && (
            <p className="dim">
              <ShownText text={hint} />
            </p>
          )}
        </div>
        <div className="notice-actions">{children}</div>
      </div>
    </div>
  );
}

export function ErrorNotice({ error, children }: { error: ApiError; children?: ReactNode }) {
  return (
    <Notice tone="error" text={error.message} hint={error.hint}>
      {children}
    </Notice>
  );
}
