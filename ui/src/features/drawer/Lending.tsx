import { Bot } from "lucide-react";
import { Button } from "../../components/Button";
import { Menu } from "../../components/Menu";
import { MenuGroup, MenuItem } from "../../components/MenuItem";
import { useNow } from "../../components/useNow";
import type { Terminal, TerminalId } from "../../generated/api";
import { t } from "../../messages";
import { attempt } from "../../state/toasts";
import { endOf } from "../../text/commandEnd";
import { elapsed } from "../../text/quantities";

const MINUTES = [5, 15, 60, 240];

export function LendMenu({ terminal }: { terminal: TerminalId }) {
  const items = (
    <>
      <MenuGroup heading={t.terminals.lendHeading}>
        {MINUTES.map((minutes) => (
          <MenuItem
            key={minutes}
            label={elapsed(minutes * 60_000)}
            onSelect={() => attempt("lend_terminal", { terminal, minutes })}
          />
        ))}
      </MenuGroup>
      <p className="drawer-lend-hint dim small">{t.terminals.lendHint}</p>
    </>
  );
  return (
    <Menu label={t.terminals.lend} title={t.terminals.lend} side="top" items={items}>
      <Bot />
      <span className="drawer-words">{t.terminals.lend}</span>
    </Menu>
  );
}

/** A line above a terminal that has ended, or that is lent. */
export function TerminalStatus({ terminal: { id, state, lentUntil } }: { terminal: Terminal }) {
  if (state.type === "ended") {
    return (
      <p className="drawer-status" role="status">
        {t.terminals.ended(endOf(state.end))}
      </p>
    );
  }
  return lentUntil !== null && <Loan terminal={id} until={lentUntil} />;
}

function Loan({ terminal, until }: { terminal: TerminalId; until: number }) {
  const left = until - useNow(1000);
  return (
    <div className="drawer-status" data-lent="true">
      <span className="spacer truncate">{t.terminals.lentFor(elapsed(left))}</span>
      <Button onClick={() => attempt("lend_terminal", { terminal, minutes: 0 })}>{t.terminals.takeBack}</Button>
    </div>
  );
}
