//! A store for one passing run, which starts from what the user's own store says may be done.

use std::path::Path;

use crate::{Result, Store};

/// Approvals with a count stay behind, as using one up here would not count there.
const BORROW: &str = "
    REPLACE INTO main.meta SELECT * FROM own.meta WHERE key = 'salt';
    INSERT INTO main.projects SELECT * FROM own.projects;
    INSERT INTO main.trust SELECT * FROM own.trust;
    INSERT INTO main.grants SELECT * FROM own.grants WHERE thread IS NULL AND uses_left IS NULL;
    INSERT INTO main.limits SELECT * FROM own.limits;
    INSERT INTO main.lists SELECT * FROM own.lists WHERE list IN ('off', 'servers', 'checks', 'verifications', 'memory');
    INSERT INTO main.accounts SELECT * FROM own.accounts WHERE owner >= date('now', '-2 days') AND owner LIKE '____-__-__';
    CREATE TEMP TABLE borrowed AS SELECT * FROM main.accounts;";

const PAY: &str = "
    INSERT INTO own.accounts
    SELECT owner, now.money - ifnull(was.money, 0), now.tokens - ifnull(was.tokens, 0), now.turns - ifnull(was.turns, 0),
           now.time - ifnull(was.time, 0), now.unpriced
    FROM main.accounts now LEFT JOIN borrowed was USING (owner) WHERE owner LIKE '____-__-__'
    ON CONFLICT DO UPDATE SET money = money + excluded.money, tokens = tokens + excluded.tokens,
        turns = turns + excluded.turns, time = time + excluded.time, unpriced = unpriced OR excluded.unpriced;
    DELETE FROM borrowed;
    INSERT INTO borrowed SELECT * FROM main.accounts;";

impl Store {
    /// Copies trust, approvals, checks, notes and the day's spending from the store in `folder` into this new one.
    pub fn borrow_from(&self, folder: &Path) -> Result<()> {
        // That brings its format up to date.
        drop(Self::open(folder)?);
        let file = folder.join("treadle.db");
        self.connection().execute("ATTACH ? AS own", [file.to_string_lossy()])?;
        self.change(None, |db| Ok(db.execute_batch(BORROW)?))
    }

    /// Adds what has been spent here since to that store's days, so that their budgets hold.
    pub fn pay_back(&self) -> Result<()> {
        self.change(None, |db| Ok(db.execute_batch(PAY)?))
    }
}
