//! A repository's remotes, and what a push would tell one.

use super::{GitError, Repository, State};

/// Text that would leave the machine.
pub struct Outgoing {
    /// A file's name, or which commit's message it is.
    pub place: String,
    pub text: String,
}

impl State {
    /// Where the branch that is checked out is pushed to.
    pub fn push_remote(&self) -> Option<&str> {
        let tracked = self.current().and_then(|branch| branch.upstream.as_ref()).map_or("", |(_, remote)| remote);
        // In a fork, a branch is started from `upstream` and pushed to one's own copy.
        let tracked =
            if tracked == "upstream" && self.remotes.iter().any(|remote| remote == "origin") { "" } else { tracked };
        let named = [tracked, "origin"].into_iter().find_map(|name| self.remotes.iter().find(|remote| *remote == name));
        named.or(self.remotes.first()).map(String::as_str)
    }
}

impl Repository {
    pub async fn remote_url(&self, remote: &str) -> Result<String, GitError> {
        self.line(["remote", "get-url", "--", remote]).await
    }

    /// The messages and the added lines of each commit that the remote lacks, since a later one hides nothing.
    pub async fn outgoing(&self, remote: &str) -> Result<Vec<Outgoing>, GitError> {
        let known = format!("--remotes={remote}");
        let range = ["HEAD", "--not", &known];
        let messages = self.log(&range, 0, i32::MAX as u32).await?.into_iter();
        let mut all: Vec<_> =
            messages.map(|it| Outgoing { place: format!("the message of {:.7}", it.id), text: it.message }).collect();
        let plainly = [
            "-c",
            "core.quotePath=false",
            "log",
            "--format=",
            "--no-show-signature",
            "--patch",
            "--unified=0",
            "--no-color",
            "--no-ext-diff",
            "--no-textconv",
            "--text",
            "--no-relative",
            "--no-prefix",
            "--diff-merges=remerge",
            "--output-indicator-new=>",
        ];
        for line in String::from_utf8_lossy(&self.query([&plainly[..], &range, &["--"]].concat()).await?).lines() {
            if let Some(name) = line.strip_prefix("+++ ") {
                all.push(Outgoing { place: name.trim_end().into(), text: String::new() });
            } else if let Some((added, file)) = line.strip_prefix('>').zip(all.last_mut()) {
                file.text.extend([added, "\n"]);
            }
        }
        Ok(all)
    }
}
