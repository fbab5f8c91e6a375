import { Plus, X } from "lucide-react";
import { Button, IconButton } from "../../components/Button";
import { positioned } from "../../components/positioned";
import { ShownText } from "../../components/ShownText";
import { TextField } from "../../components/TextField";
import type { Header, Shown } from "../../generated/api";
import { t } from "../../messages";
import { spellOut } from "../../text/spans";

interface Props {
  /** The names of the saved headers. */
  saved: Shown[];
  /** Null keeps those that are saved. */
  headers: Header[] | null;
  onChange: (headers: Header[] | null) => void;
}

/** The page never has the saved values, so the headers are kept or replaced as a whole. */
export function HeaderFields({ saved, headers, onChange }: Props) {
  const rows = headers ?? [];
  const keeping = headers === null && saved.length > 0;
  return (
    <fieldset className="form-field" aria-label={t.providerForm.headers}>
      <span>{t.providerForm.headers}</span>
      {positioned(rows).map(([at, header]) => (
        <div key={at} className="setup-row">
          <TextField
            label={t.providerForm.headerName(at + 1)}
            placeholder={t.providerForm.headerNamePlaceholder}
            value={header.name}
            onChange={(name) => onChange(rows.with(at, { ...header, name }))}
          />
          <TextField
            label={t.providerForm.headerValue(at + 1)}
            placeholder={t.providerForm.headerValuePlaceholder}
            value={header.value}
            onChange={(value) => onChange(rows.with(at, { ...header, value }))}
          />
          <IconButton
            icon={X}
            label={t.providerForm.removeHeader(at + 1)}
            onClick={() => onChange(rows.toSpliced(at, 1))}
          />
        </div>
      ))}
      <div className="setup-row setup-actions">
        {keeping &&
          saved.map((name) => (
            <code key={name} className="tag">
              <ShownText text={name} />
            </code>
          ))}
        {keeping ? (
          <Button onClick={() => onChange(saved.map((name) => ({ name: spellOut(name), value: "" })))}>
            {t.providerForm.replaceHeaders}
          </Button>
        ) : (
          <Button onClick={() => onChange([...rows, { name: "", value: "" }])}>
            <Plus />
            {t.providerForm.addHeader}
          </Button>
        )}
        {!keeping && saved.length > 0 && (
          <Button look="quiet" onClick={() => onChange(null)}>
            {t.providerForm.keepHeaders}
          </Button>
        )}
      </div>
      {(keeping || rows.length > 0) && (
        <p className="dim small">{keeping ? t.providerForm.headersSaved : t.providerForm.headersHint}</p>
      )}
    </fieldset>
  );
}
