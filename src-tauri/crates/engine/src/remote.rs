//! Who may reach Treadle over HTTP. Of a token or a pairing code, only its hash is kept.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
use tokio::task::JoinHandle;
use treadle_api::{ApiError, Caller, DeviceId, ErrorCode, Reply, dispatch};
use treadle_config::RemoteSettings;
use treadle_net::Secret;
use treadle_store::{Earlier, List, Signal, now};

use crate::work::Record;
use crate::{Engine, Error, Result, lock};

const MAX_DEVICES: usize = 100;
const NAME_CHARS: usize = 100;
const CODE_MS: u64 = 5 * 60 * 1000;
/// With 40 bits in a code, these leave a guess no chance.
const CODE_TRIES: u32 = 5;
/// Crockford's, which has no two signs that look alike.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// It is stored as it is serialized. Add to it, and never change a meaning.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Admission {
    /// The app is to serve.
    pub is_on: bool,
    pub devices: Vec<Device>,
    pub code: Option<Code>,
}

#[derive(Serialize, Deserialize)]
pub struct Device {
    pub id: DeviceId,
    pub name: String,
    pub controls: bool,
    pub added_at: u64,
    hash: String,
}

#[derive(Serialize, Deserialize)]
pub struct Code {
    pub expires_at: u64,
    hash: String,
    tries_left: u32,
}

impl Record for Admission {
    const KEY: &str = "remote";
}

/// A server that runs until its task is aborted.
pub struct Serving {
    pub address: String,
    pub task: JoinHandle<()>,
}

/// A client whose token holds.
#[derive(Debug, Clone)]
pub struct Admitted {
    pub device: DeviceId,
    pub caller: Caller,
}

fn hash(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))
}

fn random_bytes<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    let filled = getrandom::fill(&mut bytes).map(|()| bytes);
    filled.map_err(|error| Error::new(ErrorCode::Internal, format!("The system gave no random numbers: {error}.")))
}

/// As people type it: in either case, with or without the hyphen, and with letters for the digits that they look like.
fn hash_of_code(typed: &str) -> String {
    hash(&typed.to_uppercase().replace(['-', ' '], "").replace('O', "0").replace(['I', 'L'], "1"))
}

impl Admission {
    fn add(&mut self, name: &str, controls: bool) -> Result<Secret> {
        let name = name.replace(char::is_control, " ").trim().to_owned();
        if !(1..=NAME_CHARS).contains(&name.chars().count()) {
            return Err(Error::invalid(format!("A device's name has 1 to {NAME_CHARS} characters.")));
        }
        if self.devices.len() >= MAX_DEVICES {
            return Err(Error::invalid(format!("There are {MAX_DEVICES} devices already.")).hint("Revoke one first."));
        }
        let token = random_bytes::<32>()?.iter().fold("trdl_".to_owned(), |token, byte| format!("{token}{byte:02x}"));
        self.devices.push(Device { id: DeviceId::random(), name, controls, added_at: now(), hash: hash(&token) });
        Ok(Secret::new(token))
    }
}

impl Engine {
    pub fn remote_settings(&self) -> Result<RemoteSettings> {
        Ok(self.settings()?.remote.unwrap_or_default())
    }

    /// The token, which cannot be had again.
    pub fn add_token(&self, name: &str, controls: bool) -> Result<String> {
        Ok(self.change_in(List::Host, |all: &mut Admission| all.add(name, controls))?.expose().into())
    }

    /// The code, and when it runs out.
    pub(crate) fn open_pairing(&self) -> Result<(String, u64)> {
        let mut code: String =
            random_bytes::<8>()?.iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect();
        code.insert(4, '-');
        let expires_at = now() + CODE_MS;
        self.change_in(List::Host, |all: &mut Admission| {
            all.code = Some(Code { expires_at, hash: hash_of_code(&code), tries_left: CODE_TRIES });
            Ok(())
        })?;
        Ok((code, expires_at))
    }

    /// Trades the code for a token that controls.
    pub fn pair(&self, typed: &str, name: &str) -> std::result::Result<String, ApiError> {
        let trade = |all: &mut Admission| match all.code.take().filter(|code| code.expires_at > now()) {
            Some(code) if code.hash == hash_of_code(typed) => all.add(name, true).map(Some),
            code => {
                all.code = code.filter(|it| it.tries_left > 1).map(|it| Code { tries_left: it.tries_left - 1, ..it });
                Ok(None)
            }
        };
        let wrong = || {
            Error::new(ErrorCode::Forbidden, "That code is wrong, used or too old.").hint("Get a new one from Treadle.")
        };
        // Someone who knocks while no code is open causes no write.
        let token = self.record_in(List::Host).and_then(|all: Admission| all.code.ok_or_else(wrong));
        let token = token.and_then(|_| self.change_in(List::Host, trade)?.ok_or_else(wrong));
        token.map(|token| token.expose().into()).map_err(|error| self.report(&error))
    }

    pub fn admit(&self, token: &str) -> std::result::Result<Admitted, ApiError> {
        let (all, hash): (Admission, _) =
            (self.record_in(List::Host).map_err(|error| self.report(&error))?, hash(token));
        let device = all.devices.into_iter().find(|device| device.hash == hash);
        let device = device
            .ok_or_else(|| ApiError::fixed(ErrorCode::Unauthorized, "The token is missing, wrong or revoked."))?;
        Ok(Admitted { device: device.id, caller: if device.controls { Caller::Remote } else { Caller::Reader } })
    }

    /// It also returns if the store cannot say.
    pub async fn until_revoked(self, device: DeviceId) {
        let mut listener = self.store.bus().listen();
        while self.record_in(List::Host).is_ok_and(|all: Admission| all.devices.iter().any(|it| it.id == device)) {
            while !listener.next().await.is_broad() {}
        }
    }

    /// Runs a command unless this client has run it with this key before. It is then given the same reply.
    pub async fn call_once(
        &self,
        client: &Admitted,
        key: &str,
        name: &str,
        input: Value,
    ) -> std::result::Result<Reply, ApiError> {
        let (key, stored) =
            (format!("{} {key}", client.device), |error: treadle_store::StoreError| self.report(&error.into()));
        match self.store.begin_reply(&key, &hash(&format!("{name} {input}"))).map_err(stored)? {
            Earlier::Nothing => {}
            Earlier::Replied(body) => return body.parse().map(Reply::Value).map_err(|error| stored(error.into())),
            Earlier::Different => {
                return Err(ApiError::fixed(ErrorCode::Conflict, "That idempotency key was used for another request."));
            }
            Earlier::Begun => {
                return Err(ApiError::fixed(
                    ErrorCode::InProgress,
                    "The request with that key is still running, or its host died in it.",
                ));
            }
        }
        let reply = dispatch(self, client.caller, name, input).await;
        let body = if let Ok(Reply::Value(value)) = &reply { Some(value.to_string()) } else { None };
        if let Err(error) = self.store.end_reply(&key, body.as_deref()) {
            tracing::warn!(%error, "a reply could not be kept for a repeat of its request");
        }
        reply
    }

    /// Has the app serve or not, as the user last wished.
    pub async fn serve_if_wanted(&self) {
        let mut server = self.server.lock().await;
        if let Some(task) = server.take() {
            task.abort();
            // Its port is free once it has ended.
            task.await.ok();
        }
        let mut state = None;
        if self.record_in(List::Host).is_ok_and(|all: Admission| all.is_on) {
            let engine = self.clone();
            let started = self.natively(move |native| native.serve(&engine)).await.flatten();
            state = Some(started.map(|Serving { address, task }| {
                *server = Some(task);
                address
            }));
        }
        *lock(&self.served_at) = state;
        self.store.bus().send(Signal::Projects);
    }
}
