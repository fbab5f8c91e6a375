//! A publisher's Ed25519 signature over a plugin's files.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use ring::signature::{ED25519, UnparsedPublicKey};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::Files;

const SIGNATURE: &str = ".claude-plugin/signature.json";

pub fn is_key(text: &str) -> bool {
    BASE64_STANDARD.decode(text).is_ok_and(|bytes| bytes.len() == 32)
}

impl Files {
    /// What is signed: as `sha256sum` prints it for each other file, in the byte order of their paths.
    pub(super) fn listing(&self) -> String {
        let others = self.files.iter().filter(|(name, _)| *name != SIGNATURE);
        others.map(|(name, file)| format!("{:x}  {name}\n", Sha256::digest(&file.bytes))).collect()
    }

    /// The key that has signed them. None if there is no signature.
    pub(super) fn signer(&self) -> Result<Option<String>, String> {
        let Some(file) = self.files.get(SIGNATURE) else { return Ok(None) };
        let signed: Value =
            serde_json::from_slice(file.bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&file.bytes)).unwrap_or_default();
        let bytes = |key: &str| BASE64_STANDARD.decode(signed[key].as_str()?.trim()).ok();
        let (key, signature) = bytes("publicKey")
            .zip(bytes("signature"))
            .ok_or("Its signature.json needs publicKey and signature in Base64")?;
        match UnparsedPublicKey::new(&ED25519, &key).verify(self.listing().as_bytes(), &signature) {
            Ok(()) => Ok(Some(BASE64_STANDARD.encode(key))),
            Err(_) => Err("Its signature does not match its files".into()),
        }
    }
}
