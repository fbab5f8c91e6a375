//! What model calls have cost, and what those in flight may still cost, across all hosts.

use std::fs::{self, File};
use std::path::PathBuf;

use rusqlite::{Connection, OptionalExtension, Row, params};
use treadle_api::{BudgetScope, Measure, RunId, ThreadId};

use crate::columns::{named, signed, unsigned};
use crate::{Result, Signal, Store, StoreError, now, open_private_file};

/// No sum of calls can overflow if each is below this, whatever a server reports.
const MAX_CHARGE: u64 = 1 << 40;

/// Whose accounts a call goes on, beside the day's.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Payer {
    pub thread: Option<ThreadId>,
    pub run: Option<RunId>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Account {
    pub money: u64,
    pub tokens: u64,
    pub turns: u64,
    pub time: u64,
    /// Some call had no known price.
    pub is_unpriced: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Charge {
    /// None if the price is not known.
    pub money: Option<u64>,
    pub tokens: u64,
    pub turns: u64,
    /// Of the tokens, the prompt's, and of those the ones from the provider's cache.
    pub prompt: u64,
    pub cached: u64,
}

/// What a call is about to cost.
pub struct Quote<'a> {
    pub purpose: &'a str,
    pub model: &'a str,
    pub least: Charge,
    pub most: Charge,
}

#[derive(Debug, Default)]
pub struct Balance {
    used: [Account; 3],
    held: [Account; 3],
}

/// A call in flight. It lasts as long as an OS file lock, so a host that dies keeps nothing back.
pub struct Hold {
    id: String,
    path: PathBuf,
    _lock: File,
}

struct Held {
    id: String,
    day: String,
    payer: Payer,
    least: Charge,
    most: Charge,
}

impl Account {
    pub fn of(&self, measure: Measure) -> u64 {
        match measure {
            Measure::Money => self.money,
            Measure::Tokens => self.tokens,
            Measure::Turns => self.turns,
            Measure::Time => self.time,
        }
    }

    fn with(self, charge: Charge) -> Self {
        Self {
            money: self.money + charge.money.unwrap_or(0).min(MAX_CHARGE),
            tokens: self.tokens + charge.tokens.min(MAX_CHARGE),
            turns: self.turns + charge.turns,
            time: self.time,
            is_unpriced: self.is_unpriced || charge.money.is_none(),
        }
    }
}

impl Balance {
    pub fn used(&self, scope: BudgetScope) -> &Account {
        &self.used[scope as usize]
    }

    /// What calls in flight may still use.
    pub fn held(&self, scope: BudgetScope) -> &Account {
        &self.held[scope as usize]
    }
}

impl Payer {
    /// In the order of `BudgetScope`.
    fn owners(&self, day: String) -> [Option<String>; 3] {
        [self.run.as_ref().map(RunId::to_string), self.thread.as_ref().map(ThreadId::to_string), Some(day)]
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        if let Err(error) = fs::remove_file(&self.path) {
            tracing::debug!(%error, "a hold's lock was gone already");
        }
    }
}

impl Store {
    pub fn balance(&self, payer: &Payer) -> Result<Balance> {
        balance(&self.connection(), payer)
    }

    /// Keeps back what `quote` asks for, in the transaction whose balance it saw, so that no two calls count on the
    /// same money. Its other value is passed on.
    pub fn hold<'a, T>(
        &self,
        payer: &Payer,
        quote: impl Fn(&Balance) -> (Option<Quote<'a>>, T),
    ) -> Result<(Option<Hold>, T)> {
        let id = uuid::Uuid::new_v4().to_string();
        let path = self.hold_path(&id);
        let lock =
            open_private_file(&path).and_then(|file| file.lock().map(|()| file)).map_err(StoreError::at(&path))?;
        let hold = Hold { id, path, _lock: lock };
        let (is_held, value) = self.change(None, |db| {
            self.settle_abandoned_in(db)?;
            let (quote, value) = quote(&balance(db, payer)?);
            let Some(Quote { purpose, model, least, most }) = quote else { return Ok((false, value)) };
            let (thread, run) = (payer.thread.as_ref().map(ThreadId::as_str), payer.run.as_ref().map(RunId::as_str));
            db.prepare_cached("INSERT INTO holds VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?.execute(params![
                hold.id,
                today(db)?,
                thread,
                run,
                purpose,
                model,
                least.money.map(signed),
                signed(least.tokens),
                most.money.map(signed),
                signed(most.tokens),
                signed(most.turns),
            ])?;
            Ok((true, value))
        })?;
        Ok((is_held.then_some(hold), value))
    }

    /// Enters what the call really cost.
    pub fn settle(&self, hold: Hold, payer: &Payer, charge: Charge) -> Result<()> {
        let signal = payer.thread.clone().map(Signal::Thread);
        self.change(signal, |db| settle(db, &hold.id, payer.owners(today(db)?), charge))
    }

    pub fn add_time(&self, payer: &Payer, time: u64) -> Result<()> {
        self.change(None, |db| add(db, payer.owners(today(db)?), Account { time, ..Account::default() }))
    }

    /// Enters the calls of hosts that have died.
    pub fn settle_abandoned(&self) -> Result<()> {
        let is_any_held = !holds(&self.connection())?.is_empty();
        if is_any_held { self.change(None, |db| self.settle_abandoned_in(db)) } else { Ok(()) }
    }

    fn hold_path(&self, id: &str) -> PathBuf {
        self.locks.join(format!("{id}.hold"))
    }

    fn settle_abandoned_in(&self, db: &Connection) -> Result<()> {
        for held in holds(db)? {
            let path = self.hold_path(&held.id);
            let is_abandoned = File::open(&path).map_or_else(|_| !path.exists(), |lock| lock.try_lock().is_ok());
            if is_abandoned {
                settle(db, &held.id, held.payer.owners(held.day), held.least)?;
                // It is gone already if the hold was dropped without being settled.
                fs::remove_file(path).ok();
            }
        }
        Ok(())
    }
}

pub(crate) fn today(db: &Connection) -> Result<String> {
    Ok(db.prepare_cached("SELECT date('now', 'localtime')")?.query_row([], |row| row.get(0))?)
}

fn balance(db: &Connection, payer: &Payer) -> Result<Balance> {
    let mut query = db.prepare_cached("SELECT money, tokens, turns, time, unpriced FROM accounts WHERE owner = ?")?;
    let account = |row: &Row| {
        let [money, tokens, turns, time] = [0, 1, 2, 3].map(|column| unsigned(row, column));
        Ok(Account { money: money?, tokens: tokens?, turns: turns?, time: time?, is_unpriced: row.get(4)? })
    };
    let mut balance = Balance::default();
    for (used, owner) in balance.used.iter_mut().zip(payer.owners(today(db)?)) {
        *used = query.query_row([owner], account).optional()?.unwrap_or_default();
    }
    for other in holds(db)? {
        let is_shared = [other.payer.run == payer.run, other.payer.thread == payer.thread, true];
        for (held, _) in balance.held.iter_mut().zip(is_shared).filter(|(_, is_shared)| *is_shared) {
            *held = held.with(other.most);
        }
    }
    Ok(balance)
}

fn holds(db: &Connection) -> Result<Vec<Held>> {
    let held = |row: &Row| {
        let charge = |column, turns| {
            let money = row.get::<_, Option<i64>>(column)?.map(i64::unsigned_abs);
            unsigned(row, column + 1).map(|tokens| Charge { money, tokens, turns, ..Charge::default() })
        };
        let payer = Payer { thread: named(row, 1)?, run: named(row, 2)? };
        Ok(Held { id: row.get(0)?, day: row.get(8)?, payer, least: charge(3, 0)?, most: charge(5, unsigned(row, 7)?)? })
    };
    let mut query = db.prepare_cached(
        "SELECT id, thread, run, least_money, least_tokens, most_money, most_tokens, turns, day FROM holds",
    )?;
    Ok(query.query_map([], held)?.collect::<rusqlite::Result<_>>()?)
}

fn settle(db: &Connection, hold: &str, owners: [Option<String>; 3], charge: Charge) -> Result<()> {
    let mut enter = db.prepare_cached(
        "INSERT INTO ledger (at, thread, run, purpose, model, money, tokens, prompt, cached)
         SELECT ?, thread, run, purpose, model, ?, ?, ?, ? FROM holds WHERE id = ?",
    )?;
    let amounts = Account::default().with(charge);
    let money = charge.money.map(|_| signed(amounts.money));
    let [prompt, cached] = [charge.prompt, charge.cached].map(|tokens| signed(tokens.min(MAX_CHARGE)));
    // A request that was refused has cost nothing, at any price.
    if amounts.tokens + amounts.turns > 0
        && enter.execute(params![signed(now()), money, signed(amounts.tokens), prompt, cached, hold])? > 0
    {
        add(db, owners, amounts)?;
    }
    db.prepare_cached("DELETE FROM holds WHERE id = ?")?.execute([hold])?;
    Ok(())
}

fn add(db: &Connection, owners: [Option<String>; 3], amounts: Account) -> Result<()> {
    let mut add = db.prepare_cached(
        "INSERT INTO accounts VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE
         SET money = money + ?2, tokens = tokens + ?3, turns = turns + ?4, time = time + ?5, unpriced = unpriced OR ?6",
    )?;
    let [money, tokens, turns, time] = Measure::ALL.map(|measure| signed(amounts.of(measure)));
    for owner in owners.into_iter().flatten() {
        add.execute(params![owner, money, tokens, turns, time, amounts.is_unpriced])?;
    }
    Ok(())
}
