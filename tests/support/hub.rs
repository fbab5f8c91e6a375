//! A fake GitHub with a real Git server, as the project's remote.

use serde_json::Value;

use super::session::Service;
use super::{Desk, MODEL, answer, executable, request, script};

pub const GITHUB_TOKEN: &str = concat!("gho_", "0123456789abcdefghijklmnopqrstuvwxyz");

pub struct Hub {
    pub url: String,
    _service: Service,
}

impl Hub {
    /// With `gh` on the path, signed in to it.
    pub fn start(desk: &mut Desk) -> Self {
        let folder = desk.repo.home().join("hub");
        desk.repo.git(&["init", "--quiet", "--bare", folder.join("shop/cart.git").to_str().unwrap()]);
        let mut service = Service::start(
            desk.command("node").arg(script("github.mjs")).arg(folder).stderr(std::process::Stdio::inherit()),
        );
        let hub = Self { url: service.first_line(), _service: service };
        desk.repo.git(&["remote", "add", "origin", &format!("{}/shop/cart.git", hub.url)]);
        desk.repo.git(&["push", "--quiet", "origin", "main"]);
        hub.sign_in(desk, GITHUB_TOKEN);
        let path = format!("{}/bin:{}", desk.repo.home().display(), std::env::var("PATH").unwrap());
        desk.repo.write("../.profile", format!("PATH='{path}'"));
        desk.set("PATH", path).set("TREADLE_MODEL", MODEL);
        hub
    }

    pub fn sign_in(&self, desk: &Desk, token: &str) {
        let host = &self.url["http://".len()..];
        executable(
            &desk.repo,
            "../bin/gh",
            &format!("[ \"$*\" = 'auth token --hostname {host}' ] && echo ${{GH_ENTERPRISE_TOKEN:-{token}}}"),
        );
    }

    /// With these fields set. No call so far has strayed from GitHub's description.
    #[track_caller]
    pub fn state(&self, changes: Value) -> Value {
        let (_, state) = answer(request(&format!("{}/state", self.url), &[], Some(&changes.to_string())));
        assert_eq!(state["violations"], serde_json::json!([]));
        state
    }
}
