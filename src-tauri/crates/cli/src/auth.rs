//! `treadle auth`. A key is never an argument, where other users and the shell's history would see it.

use std::io::{IsTerminal, stdin};

use treadle_engine::{Engine, Error};

use crate::{system_error, terminal};

const INPUT_BYTES: usize = 16 * 1024;

#[derive(clap::Subcommand)]
pub enum AuthCommand {
    /// Save a key, typed at a hidden prompt or piped to standard input
    Login {
        /// One that `treadle provider list` shows
        provider: String,
    },
    /// Remove a saved key
    Logout {
        /// One that `treadle provider list` shows
        provider: String,
    },
}

pub async fn run(engine: &Engine, command: AuthCommand) -> Result<(), Error> {
    match command {
        AuthCommand::Login { provider } => {
            engine.check_keychain_for(&provider).await?;
            engine.save_key(&provider, &read_secret(&format!("Key for {provider}"))?).await?;
            terminal::tell(&format!("The key for {provider} is saved in the keychain."));
        }
        AuthCommand::Logout { provider } => {
            engine.delete_key(&provider).await?;
            terminal::tell(&format!("The keychain has no key for {provider} now."));
        }
    }
    Ok(())
}

pub fn read_secret(what: &str) -> Result<String, Error> {
    match stdin().is_terminal() {
        true => rpassword::prompt_password(format!("{what} (hidden): ")).map_err(system_error),
        false => terminal::read_input(INPUT_BYTES),
    }
}
