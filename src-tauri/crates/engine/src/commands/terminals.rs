//! The user's terminals.

use treadle_api::{
    LendTerminal, OfTerminal, Place, Quote, QuoteTerminal, ReadTerminal, ResizeTerminal, TerminalId, TerminalOutput,
    Terminals, Updates, WriteTerminal,
};

use super::live::follow_running;
use crate::{Engine, Error, Result, lock};

const WRITE_BYTES: usize = 1024 * 1024;
const QUOTE_BYTES: usize = 100_000;
const MAX_CELLS: u16 = 1000;

pub async fn open_terminal(engine: &Engine, place: Place) -> Result<TerminalId> {
    engine.start_terminal(place).await
}

pub async fn close_terminal(engine: &Engine, OfTerminal { terminal }: OfTerminal) -> Result<()> {
    engine.end_terminal(&*engine.terminal(&terminal)?).await;
    Ok(())
}

pub async fn lend_terminal(engine: &Engine, LendTerminal { terminal, minutes }: LendTerminal) -> Result<()> {
    engine.lend(&engine.terminal(&terminal)?, minutes)
}

pub async fn read_terminal(engine: &Engine, ReadTerminal { terminal, from }: ReadTerminal) -> Result<TerminalOutput> {
    Ok(engine.terminal(&terminal)?.screen.read(from).await)
}

pub async fn write_terminal(engine: &Engine, WriteTerminal { terminal, bytes }: WriteTerminal) -> Result<()> {
    let keys = bytes
        .decode()
        .filter(|keys| keys.len() <= WRITE_BYTES)
        .ok_or_else(|| Error::invalid("Up to 1 MiB can be typed at once."))?;
    engine
        .terminal(&terminal)?
        .write(keys)
        .map_err(|error| Error::invalid(format!("The shell did not get that: {error}.")))
}

pub async fn resize_terminal(
    engine: &Engine,
    ResizeTerminal { terminal, columns, rows }: ResizeTerminal,
) -> Result<()> {
    if ![columns, rows].iter().all(|cells| (1..=MAX_CELLS).contains(cells)) {
        return Err(Error::invalid(format!("A terminal has 1 to {MAX_CELLS} columns and rows.")));
    }
    let resized = engine.terminal(&terminal)?.process.resize(columns, rows);
    resized.map_err(|error| Error::invalid(format!("The terminal could not be resized: {error}.")))
}

pub async fn quote_terminal(engine: &Engine, QuoteTerminal { terminal, text }: QuoteTerminal) -> Result<()> {
    if text.len() > QUOTE_BYTES {
        return Err(Error::invalid("The selection is over 100 KB.").hint("Select less."));
    }
    let place = engine.terminal(&terminal)?.place.clone();
    crate::secrets::learn_env_files(&engine.masker, &engine.site_of(&place)?.open()?);
    let text = engine.projection_in(&place.workspace)?.text(&text);
    let quote = &mut lock(&engine.terminals).quote;
    *quote = Some(Quote { serial: quote.as_ref().map_or(1, |last| last.serial + 1), place, text });
    engine.stir();
    Ok(())
}

pub async fn watch_terminals(engine: &Engine, (): ()) -> Result<Updates<Terminals>> {
    follow_running(engine, None, |engine| {
        let terminals = engine.terminals_where(|_| true).iter().map(|terminal| terminal.view(engine)).collect();
        Ok(Terminals { terminals, quote: lock(&engine.terminals).quote.clone() })
    })
}
