import { Package } from "lucide-react";
import { useState } from "react";
import { Button } from "../../components/Button";
import { Fold } from "../../components/Fold";
import { Scroller } from "../../components/Scroller";
import { ShownText } from "../../components/ShownText";
import type { Shown } from "../../generated/api";
import { t } from "../../messages";
import type { Answering } from "./useAnswer";

/** Allows the whole preset for the project, in one click. */
export function Registries({ hosts, answering: { ready, answer } }: { hosts: Shown[]; answering: Answering }) {
  const [open, setOpen] = useState(false);
  const allow = () => answer({ type: "remember", scope: "project", minutes: null, uses: null, registries: true });
  return (
    <div className="registries">
      <Button disabled={!ready} onClick={allow}>
        <Package />
        {t.remember.registries}
      </Button>
      <div className="dim small">
        <Fold label={t.remember.registriesList} open={open} onChange={setOpen} />
        {t.remember.registriesHint(hosts.length)}
      </div>
      {open && (
        <Scroller label={t.remember.registriesList}>
          <ul className="mono">
            {hosts.map((host) => (
              <li key={host}>
                <ShownText text={host} />
              </li>
            ))}
          </ul>
        </Scroller>
      )}
    </div>
  );
}
