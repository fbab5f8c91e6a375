//! `treadle serve` and `treadle remote`.

use std::net::SocketAddr;
use std::path::PathBuf;

use clap::{Args, Subcommand};
use serde_json::json;
use treadle_api::{Commands, Device, DeviceId, OfDevice};
use treadle_engine::{Engine, Error};

use crate::{Pages, first_of, headless, server, spelled_out, terminal};

#[derive(Args)]
pub struct ServeArguments {
    /// Default: remote.listen in the settings, or 127.0.0.1:7391. Any address but loopback needs TLS
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<SocketAddr>,
    /// A name by which clients reach it, beside localhost. It can be given more than once
    #[arg(long, value_name = "NAME")]
    host: Vec<String>,
    /// The certificate chain, as PEM
    #[arg(long, value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// Its private key, as PEM
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// A folder to put on the list of projects. It can be given more than once
    #[arg(long, value_name = "DIR")]
    project: Vec<PathBuf>,
}

#[derive(Subcommand)]
pub enum RemoteCommand {
    /// Print a code that pairs one browser, within five minutes
    Pair,
    /// Print a new token for a script. It only reads, unless you say otherwise
    Token {
        name: String,
        /// It can also start, steer and answer agents
        #[arg(long)]
        control: bool,
    },
    /// List the paired browsers and the tokens
    List {
        /// Print [{id, name, control}]
        #[arg(long)]
        json: bool,
    },
    /// End a pairing or a token at once
    Revoke { device: DeviceId },
    /// Print the API's OpenAPI document
    Openapi,
}

pub async fn serve(
    engine: &Engine,
    ServeArguments { listen, host, tls_cert, tls_key, project }: ServeArguments,
    pages: Pages,
) -> Result<(), Error> {
    let mut settings = engine.remote_settings()?;
    settings.listen = listen.unwrap_or(settings.listen);
    settings.hosts.extend(host);
    (settings.tls_cert, settings.tls_key) = (tls_cert.or(settings.tls_cert), tls_key.or(settings.tls_key));
    project.iter().try_for_each(|folder| engine.open_project(folder).map(drop))?;
    let mut serving = server::start(engine, &settings, pages)?;
    let serve = async {
        terminal::print(&serving.address)?;
        terminal::tell(
            "Pair a browser with treadle remote pair, or make a script's token with treadle remote token. Ctrl+C ends it.",
        );
        (&mut serving.task).await.map_err(crate::system_error)
    };
    let ended = headless::unless_signalled(serve).await;
    serving.task.abort();
    ended?.unwrap_or(Ok(()))
}

pub async fn run(engine: &Engine, command: RemoteCommand) -> Result<(), Error> {
    match command {
        RemoteCommand::Pair => terminal::print(engine.new_pairing_code(()).await.map_err(spelled_out)?.code.as_str()),
        RemoteCommand::Token { name, control } => terminal::print(&engine.add_token(&name, control)?),
        RemoteCommand::Revoke { device } => engine.revoke_device(OfDevice { device }).await.map_err(spelled_out),
        RemoteCommand::Openapi => terminal::print(&format!("{:#}", treadle_api::openapi())),
        RemoteCommand::List { json } => {
            let entry = |Device { id, name, controls, .. }: Device| {
                let (name, right) = (name.spelled_out(), if controls { "control" } else { "read" });
                (json!({"id": id, "name": name, "control": controls}), format!("{id}  {right:7}  {name}"))
            };
            let devices = first_of(engine.watch_remote(()).await).await?.devices;
            terminal::print_list(
                devices.into_iter().map(entry).collect(),
                json,
                "No device is paired, and there is no token.",
            )
        }
    }
}
