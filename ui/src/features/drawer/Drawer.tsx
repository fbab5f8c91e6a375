import { Bot, ChevronDown, Plus, SquareTerminal, Trash2 } from "lucide-react";
import { type ReactNode, useId } from "react";
import { Button, IconButton } from "../../components/Button";
import { Empty, Failed, Loading } from "../../components/Empty";
import { Resizer } from "../../components/Resizer";
import { ShownText } from "../../components/ShownText";
import { panelOf, Tabs } from "../../components/Tabs";
import type { Place, Terminal } from "../../generated/api";
import { t } from "../../messages";
import { chooseTab, focusTerminal, hideDrawer, JOBS, openTerminal, placeKey, useDrawer } from "../../state/drawer";
import { setPreferences, usePreferences } from "../../state/preferences";
import { keysOf } from "../../state/shortcuts";
import { terminalsIn, useTerminals, watchTerminals } from "../../state/terminals";
import { attempt } from "../../state/toasts";
import { JobsTab } from "../jobs/JobsTab";
import { LendMenu, TerminalStatus } from "./Lending";
import { TerminalFrame } from "./TerminalFrame";
import "./drawer.css";

/** The tab that stands in for the terminals while there is none. */
const NONE = "none";

/** Key it by its place. `jobs` is how many are running. */
export default function Drawer({ place, jobs }: { place: Place; jobs: number }) {
  const id = useId();
  const height = usePreferences((preferences) => preferences.drawerHeight);
  const own = terminalsIn(
    useTerminals(({ all }) => all),
    place,
  );
  const chosen = useDrawer(({ tabs }) => tabs[placeKey(place)]);
  const terminal = chosen === JOBS ? undefined : (own.find((one) => one.id === chosen) ?? own.at(-1));
  const open = terminal?.id ?? (chosen === JOBS ? JOBS : NONE);

  const tabs = own.map((one): [string, ReactNode] => [one.id, <TerminalName key={one.id} terminal={one} />]);
  if (tabs.length === 0) tabs.push([NONE, t.terminals.title]);
  tabs.push([
    JOBS,
    <>
      {t.jobs.title} {jobs > 0 && <span className="dim">{t.pane.count(jobs)}</span>}
    </>,
  ]);

  return (
    <section
      data-part
      className="drawer"
      aria-label={t.drawer.label}
      style={height ? { flexBasis: height } : undefined}
    >
      <Resizer
        edge="top"
        className="drawer-resizer"
        label={t.drawer.resize}
        least={120}
        saved={height}
        onDrag={(drawerHeight) => usePreferences.setState({ drawerHeight })}
        onSave={(drawerHeight) => setPreferences({ drawerHeight })}
      />
      <header className="bar">
        <Tabs
          label={t.drawer.label}
          id={id}
          tabs={tabs}
          open={open}
          onOpen={(tab) => chooseTab(place, tab)}
          onPress={focusTerminal}
        />
        {terminal && place.thread && terminal.state.type === "running" && terminal.lentUntil === null && (
          <LendMenu terminal={terminal.id} />
        )}
        <IconButton icon={Plus} label={t.terminals.add} onClick={openTerminal} />
        {terminal && (
          <IconButton
            icon={Trash2}
            label={t.terminals.close(terminal.number)}
            onClick={() => attempt("close_terminal", { terminal: terminal.id })}
          />
        )}
        <IconButton icon={ChevronDown} label={t.drawer.close} keys={keysOf("drawer")} onClick={hideDrawer} />
      </header>
      {terminal && <TerminalStatus terminal={terminal} />}
      <div className="drawer-panel" {...panelOf(id, open)}>
        {own.map((one) => (
          <TerminalFrame key={one.id} terminal={one} shown={one === terminal} />
        ))}
        {open === NONE && <NoTerminal />}
        {open === JOBS && <JobsTab place={place} />}
      </div>
    </section>
  );
}

function TerminalName({ terminal: { shell, number, state, lentUntil } }: { terminal: Terminal }) {
  return (
    <>
      <ShownText text={t.terminals.tab(shell, number)} />{" "}
      {state.type === "ended" && <span className="tag">{t.terminals.exited}</span>}
      {lentUntil !== null && <Bot className="drawer-lent" role="img" aria-label={t.terminals.lent} />}
    </>
  );
}

function NoTerminal() {
  const error = useTerminals((terminals) => terminals.error);
  const opening = useDrawer((drawer) => drawer.opening);
  if (error) return <Failed title={t.terminals.failed} error={error} onRetry={watchTerminals} />;
  if (opening) return <Loading />;
  return (
    <Empty icon={SquareTerminal} title={t.terminals.none} hint={t.terminals.noneHint}>
      <Button onClick={openTerminal}>{t.terminals.start}</Button>
    </Empty>
  );
}
