//! `treadle mcp`.

use std::process::{Command, Stdio};

use clap::{Args, Subcommand, ValueEnum};
use serde_json::{Value, json};
use treadle_api::*;
use treadle_engine::{Engine, Error};

use crate::extensions::{self, find};
use crate::{current_project, spelled_out, terminal};

const KIND: Option<ExtensionKind> = Some(ExtensionKind::Server);

#[derive(Subcommand)]
pub enum McpCommand {
    /// Be a server on standard input and output, by which another agent lists, starts and reads this project's threads
    Serve {
        /// What its threads may do without asking. What they ask waits for you
        #[arg(long, value_name = "MODE", default_value = "ask")]
        permission_mode: crate::arguments::PermissionMode,
    },
    /// Add a server
    Add(NewServer),
    /// List the servers that bear on this project. It starts none
    List {
        /// Print as treadle extensions list does
        #[arg(long)]
        json: bool,
    },
    /// Take a server out of its file
    Remove { name: String },
    /// Start a server, and show its tools or why it fails
    Check { name: String },
    /// Sign in to a server in your browser
    Login { name: String },
    /// Delete a server's tokens from the keychain
    Logout { name: String },
    /// Show a server's new or changed tools, and trust them
    Trust {
        name: String,
        /// Trust them without asking
        #[arg(long)]
        yes: bool,
    },
}

#[derive(Args)]
pub struct NewServer {
    name: String,
    /// An http or https address, or a command with its arguments. Put -- before a command that has flags
    #[arg(required = true)]
    target: Vec<String>,
    /// Default: http for an address, and otherwise stdio
    #[arg(short, long, value_parser = ["stdio", "http"])]
    transport: Option<String>,
    /// Where it is saved
    #[arg(short, long, default_value = "user")]
    scope: Scope,
    /// A variable for the command. A credential goes into the keychain
    #[arg(short, long, value_name = "NAME=VALUE")]
    env: Vec<String>,
    /// A header for the address. A credential goes into the keychain
    #[arg(short = 'H', long, value_name = "NAME: VALUE")]
    header: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Scope {
    /// Your own settings, for all projects
    User,
    /// The project's .mcp.json
    Project,
}

fn pairs(all: &[String], between: char) -> Result<Value, Error> {
    let pair =
        |text: &String| text.split_once(between).map(|(name, value)| (name.trim().to_owned(), value.trim().to_owned()));
    all.iter()
        .map(pair)
        .collect::<Option<_>>()
        .ok_or_else(|| Error::invalid(format!("Write it as NAME{between}VALUE.")))
}

impl NewServer {
    fn written(&self) -> Result<Value, Error> {
        let is_address = ["http://", "https://"].iter().any(|scheme| self.target[0].starts_with(scheme));
        let mut written = match (self.transport.as_deref().map_or(is_address, |it| it == "http"), &self.target[..]) {
            (true, [url]) if is_address && self.env.is_empty() => {
                json!({"type": "http", "url": url, "headers": pairs(&self.header, ':')?})
            }
            (false, [command, args @ ..]) if self.header.is_empty() => {
                json!({"command": command, "args": args, "env": pairs(&self.env, '=')?})
            }
            _ => return Err(Error::invalid("Give one address with any headers, or a command with any variables.")),
        };
        written.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| *value != json!({})));
        Ok(written)
    }
}

/// The address is printed too, for a machine with no browser.
fn open(page: String) {
    terminal::tell(&format!("Sign in at {page}"));
    let usual = if cfg!(target_os = "macos") { "open" } else { "xdg-open" };
    let browser = std::env::var_os("BROWSER").filter(|name| !name.is_empty()).unwrap_or(usual.into());
    std::thread::spawn(move || {
        Command::new(browser).arg(page).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status()
    });
}

pub async fn run(engine: &Engine, flags: &treadle_engine::Flags, command: McpCommand) -> Result<(), Error> {
    match command {
        McpCommand::Serve { permission_mode } => crate::mcp_server::run(engine, flags, permission_mode).await,
        McpCommand::Add(new) => {
            let project = (new.scope == Scope::Project).then(|| current_project(engine)).transpose()?;
            engine.add_server(project.as_ref(), &new.name, &new.written()?).await?;
            terminal::print(if project.is_some() { "Added. It waits for treadle trust." } else { "Added." })
        }
        McpCommand::List { json } => extensions::list(engine, KIND, json).await,
        McpCommand::Remove { name } => {
            engine.remove_extension(find(engine, KIND, &name).await?).await.map_err(spelled_out)
        }
        McpCommand::Check { name } => {
            let server = find(engine, KIND, &name).await?;
            let checked = engine.check_extension(server.clone()).await.map_err(spelled_out);
            let log = extensions::show(engine, server).await?.log;
            if let Err(error) = &checked {
                let lines = log.iter().map(|line| line.text.spelled_out());
                lines.filter(|line| !line.contains(&error.message)).for_each(|line| terminal::tell(&line));
            }
            checked
        }
        McpCommand::Login { name } => {
            engine.sign_in_through(find(engine, KIND, &name).await?, open).await?;
            terminal::print("Signed in.")
        }
        McpCommand::Logout { name } => engine.sign_out(find(engine, KIND, &name).await?).await.map_err(spelled_out),
        McpCommand::Trust { name, yes } => {
            let OfExtension { project, extension } = find(engine, KIND, &name).await?;
            match extensions::show(engine, OfExtension { project: project.clone(), extension: extension.clone() })
                .await?
                .version
            {
                None => terminal::print("Nothing of it waits for trust."),
                Some(version) if yes || terminal::agrees("Type y to trust it.")? => {
                    engine
                        .trust_extension(TrustExtension { project, extension, version })
                        .await
                        .map_err(spelled_out)?;
                    terminal::print("It is trusted.")
                }
                Some(_) => terminal::print("It is not trusted. Pass --yes to trust it."),
            }
        }
    }
}
