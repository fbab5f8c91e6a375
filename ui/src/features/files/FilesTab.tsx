import { FileText } from "lucide-react";
import { useEffect } from "react";
import { Empty } from "../../components/Empty";
import type { Place } from "../../generated/api";
import { t } from "../../messages";
import { refreshFiles, useBrowsing } from "../../state/files";
import { useReview } from "../../state/review";
import { FolderTree } from "./FolderTree";
import { OpenFile } from "./OpenFile";
import "./files.css";

export function FilesTab({ place }: { place: Place }) {
  const { workspace } = place;
  const { file } = useBrowsing(workspace);

  // No stream watches folders. News of the review, and a return from another program, are the signs of a change.
  useEffect(() => {
    const refresh = () => void refreshFiles(workspace);
    const unsubscribe = useReview.subscribe(refresh);
    window.addEventListener("focus", refresh);
    return () => {
      unsubscribe();
      window.removeEventListener("focus", refresh);
    };
  }, [workspace]);

  return (
    <div className="files-tab" data-reading={file !== null}>
      <FolderTree workspace={workspace} />
      <div className="files-content">
        {file === null ? (
          <Empty icon={FileText} title={t.files.choose} hint={t.files.chooseHint} />
        ) : (
          <OpenFile key={file} place={place} path={file} />
        )}
      </div>
    </div>
  );
}
