//! Small named values: drafts, the window's preferences and the salt.

use rusqlite::OptionalExtension;

use crate::{Result, Store, StoreError};

impl Store {
    pub fn salt(&self) -> Result<String> {
        self.value("SELECT value FROM meta WHERE key = ?", "salt")?.ok_or(StoreError::Damaged)
    }

    pub fn preferences(&self) -> Result<Option<String>> {
        self.value("SELECT value FROM meta WHERE key = ?", "preferences")
    }

    pub fn set_preferences(&self, json: &str) -> Result<()> {
        self.change(None, |db| Ok(db.execute("REPLACE INTO meta VALUES ('preferences', ?)", [json]).map(drop)?))
    }

    pub fn draft(&self, slot: &str) -> Result<String> {
        Ok(self.value("SELECT text FROM drafts WHERE slot = ?", slot)?.unwrap_or_default())
    }

    pub fn set_draft(&self, slot: &str, text: &str) -> Result<()> {
        self.change(None, |db| {
            match text {
                "" => db.execute("DELETE FROM drafts WHERE slot = ?", [slot])?,
                _ => db.execute("REPLACE INTO drafts VALUES (?, ?)", [slot, text])?,
            };
            Ok(())
        })
    }

    /// What the engine knows of each of a draft's images, oldest first.
    pub fn draft_images(&self, slot: &str) -> Result<Vec<String>> {
        let db = self.connection();
        let mut query = db.prepare_cached("SELECT body FROM draft_images WHERE slot = ? ORDER BY rowid")?;
        Ok(query.query_map([slot], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
    }

    /// With no body, the image leaves the draft.
    pub fn set_draft_image(&self, slot: &str, image: &str, body: Option<&str>) -> Result<()> {
        self.change(None, |db| {
            match body {
                Some(body) => db.execute("INSERT OR IGNORE INTO draft_images VALUES (?, ?, ?)", [slot, image, body])?,
                None => db.execute("DELETE FROM draft_images WHERE slot = ? AND image = ?", [slot, image])?,
            };
            Ok(())
        })
    }

    fn value(&self, sql: &'static str, key: &str) -> Result<Option<String>> {
        Ok(self.connection().query_row(sql, [key], |row| row.get(0)).optional()?)
    }
}
