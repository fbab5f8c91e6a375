import { RotateCw, SquareDashedMousePointer } from "lucide-react";
import { useRef } from "react";
import { IconButton } from "../../components/Button";
import { Notice } from "../../components/Notice";
import type { Page, Server, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { choosePort } from "../../state/preview";
import { AddressBar } from "./AddressBar";
import { DeviceMenu } from "./DeviceMenu";
import { PickBar } from "./PickBar";
import { PreviewFooter } from "./PreviewFooter";
import { areaOf, Stage } from "./Stage";
import { usePicking } from "./usePicking";
import { useVisit } from "./useVisit";

interface Props {
  thread: ThreadId;
  /** Those whose jobs are running. */
  servers: Server[];
  server: Server;
  page: Page | null;
}

export function Browser({ thread, servers, server, page }: Props) {
  const frame = useRef<HTMLIFrameElement>(null);
  const visit = useVisit(server, page);
  const picking = usePicking(frame, visit.page?.picked ?? null);

  function go(to: Server, path: string) {
    choosePort(thread, to.port);
    visit.go(path, to);
  }

  return (
    <>
      <div className="preview-toolbar">
        <IconButton icon={RotateCw} label={t.preview.reload} onClick={visit.reload} />
        <AddressBar servers={servers} server={server} path={visit.path} onGo={go} onReload={visit.reload} />
        <DeviceMenu />
        <IconButton
          icon={SquareDashedMousePointer}
          label={t.preview.pick}
          aria-pressed={picking.active}
          onClick={picking.active ? picking.stop : picking.start}
        />
      </div>
      {!server.isListening && (
        <div className="preview-notice">
          <Notice tone="warning" text={t.preview.notListening(server.port)} />
        </div>
      )}
      <Stage>
        <iframe
          key={visit.serial}
          ref={frame}
          title={t.preview.frame}
          src={server.origin + visit.source}
          sandbox="allow-scripts allow-same-origin allow-forms"
          referrerPolicy="no-referrer"
          onLoad={picking.onLoad}
        />
      </Stage>
      {picking.active && (
        <PickBar
          thread={thread}
          picked={picking.picked}
          area={() => frame.current && areaOf(frame.current)}
          onEnd={picking.stop}
        />
      )}
      <PreviewFooter thread={thread} job={server.job} errors={visit.page?.errors ?? null} />
    </>
  );
}
