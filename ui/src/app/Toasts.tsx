import { X } from "lucide-react";
import { useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { Button, IconButton } from "../components/Button";
import { Notice } from "../components/Notice";
import { t } from "../messages";
import { dismissToast, type Toast, useToasts } from "../state/toasts";

const NOTE_MS = 8000;

/** For when the composer is out of sight. They lie above any dialog. */
export function FloatingToasts() {
  return createPortal(
    <div className="toasts-floating">
      <Toasts />
    </div>,
    document.body,
  );
}

/** They take room of their own above the composer, so they cover nothing. */
export function Toasts() {
  const toasts = useToasts();
  return (
    <div className="toasts" aria-live="polite">
      {toasts.map((toast) => (
        <ToastView key={toast.id} toast={toast} />
      ))}
    </div>
  );
}

function ToastView({ toast: { id, kind, text, hint, action } }: { toast: Toast }) {
  const [held, setHeld] = useState(false);
  const [hold, release] = [() => setHeld(true), () => setHeld(false)];

  useEffect(() => {
    if (kind === "error" || held) return undefined;
    const timer = setTimeout(() => dismissToast(id), NOTE_MS);
    return () => clearTimeout(timer);
  }, [id, kind, held]);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only stays for as long as it is being used
    <div
      className="toast"
      tabIndex={-1}
      data-part
      onPointerEnter={hold}
      onPointerLeave={release}
      onFocus={hold}
      onBlur={release}
    >
      <Notice tone={kind} text={text} hint={hint}>
        {action && (
          <Button
            data-entry
            onClick={() => {
              dismissToast(id);
              action.run();
            }}
          >
            {action.label}
          </Button>
        )}
        <IconButton icon={X} label={t.common.dismiss} onClick={() => dismissToast(id)} />
      </Notice>
    </div>
  );
}
