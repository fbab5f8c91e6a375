import { useState } from "react";
import { Fold } from "../../../components/Fold";
import { ShownText } from "../../../components/ShownText";
import type { Route } from "../../../generated/api";
import { t } from "../../../messages";

export function Routes({ routes }: { routes: Route[] }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <div className="plan-fold">
        <Fold label={t.team.routes} open={open} onChange={setOpen} />
        {t.team.routes}
      </div>
      {open && (
        <table className="routes" aria-label={t.team.routes}>
          <thead>
            <tr>
              <th>{t.team.kind}</th>
              <th>{t.team.roles}</th>
            </tr>
          </thead>
          <tbody>
            {routes.map(({ kind, roles }) => (
              <tr key={kind}>
                <td>
                  <ShownText text={kind} />
                </td>
                <td>{t.common.list(roles.map((role) => t.team.role[role]))}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}
