import { Download, Ellipsis, Upload } from "lucide-react";
import { call } from "../../bridge/call";
import { isRemote } from "../../bridge/transport";
import { Menu } from "../../components/Menu";
import { MenuItem, MenuSeparator } from "../../components/MenuItem";
import { ShownText } from "../../components/ShownText";
import type { PlanFormat, Shown, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { showError, showToast } from "../../state/toasts";
import { spellOut } from "../../text/spans";

const FORMATS: PlanFormat[] = ["json", "yaml"];

interface Props {
  thread: ThreadId;
  title: Shown;
  revision: number;
  approved: boolean;
  onImport: () => void;
}

export function PlanToolbar({ thread, title, revision, approved, onImport }: Props) {
  function save(format: PlanFormat) {
    call("export_plan", { thread, revision, format }).then(
      (saved) => saved && showToast({ kind: "note", text: t.plans.exported }),
      showError,
    );
  }
  const items = (
    <>
      {FORMATS.map((format) => (
        <MenuItem key={format} icon={Download} label={t.plans.exportAs[format]} onSelect={() => save(format)} />
      ))}
      <MenuSeparator />
      <MenuItem icon={Upload} label={t.plans.importing.open} onSelect={onImport} />
    </>
  );
  return (
    <div className="plan-toolbar">
      <h2 className="spacer truncate" title={spellOut(title)}>
        <ShownText text={title} />
      </h2>
      {approved && (
        <span className="tag" data-tone="passed">
          {t.plans.revisions.approved}
        </span>
      )}
      <span className="tag">{t.plans.revision(revision)}</span>
      {!isRemote() && (
        <Menu label={t.plans.actions} title={t.plans.actions} className="icon-button" items={items}>
          <Ellipsis />
        </Menu>
      )}
    </div>
  );
}
