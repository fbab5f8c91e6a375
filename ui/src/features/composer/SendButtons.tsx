import { ArrowUp, ListEnd, Play, Square } from "lucide-react";
import { Button } from "../../components/Button";
import type { Delivery, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { keysOf } from "../../state/shortcuts";
import { stopThread } from "../../state/threadActions";

interface Props {
  /** The thread, while a run of it is in progress. */
  runningThread: ThreadId | null;
  /** There is something to send. */
  filled: boolean;
  shell: boolean;
  pending: boolean;
  onSend: (delivery: Delivery) => void;
}

export function SendButtons({ runningThread, filled, shell, pending, onSend }: Props) {
  const label = shell ? t.composer.run : t.composer.send;
  return (
    <>
      {runningThread && (
        <>
          <Button title={t.common.withKeys(t.composer.stop, keysOf("stop"))} onClick={() => stopThread(runningThread)}>
            <Square className="composer-stop" />
            {t.composer.stop}
          </Button>
          <Button
            className="composer-send"
            aria-label={t.composer.afterRunLabel}
            title={t.common.withKeys(t.composer.afterRunLabel, keysOf("afterRun"))}
            disabled={pending}
            onClick={() => onSend("afterRun")}
          >
            <ListEnd />
            <span>{t.composer.afterRun}</span>
          </Button>
        </>
      )}
      <Button
        look={filled ? "primary" : "plain"}
        className="composer-send"
        aria-label={label}
        disabled={pending}
        onClick={() => onSend("steer")}
      >
        {shell ? <Play /> : <ArrowUp />}
        <span>{label}</span>
      </Button>
    </>
  );
}
