//! Which repository a remote, or the address of an issue, stands for.

use url::Url;

#[derive(Debug, Clone, PartialEq)]
pub struct Repo {
    /// Its host's web address, with no path.
    pub site: Url,
    pub owner: String,
    pub name: String,
}

fn is_name(part: &str) -> bool {
    !["", ".", ".."].contains(&part) && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}

impl Repo {
    /// From any of Git's forms. A token goes over plain HTTP only on this machine.
    pub fn of_remote(remote: &str) -> Option<Self> {
        let url = match remote.split_once(':') {
            Some((host, path)) if !path.starts_with("//") => format!("ssh://{host}/{path}").parse::<Url>().ok()?,
            _ => remote.parse().ok()?,
        };
        let host = url.host_str()?.to_lowercase();
        let site = match url.scheme() {
            _ if ["ssh.github.com", "www.github.com"].contains(&host.as_str()) => "https://github.com".into(),
            "https" => url.origin().ascii_serialization(),
            "http" if treadle_net::is_loopback(&url) => url.origin().ascii_serialization(),
            _ => format!("https://{host}"),
        };
        let (owner, name) = url.path().trim_matches('/').trim_end_matches(".git").split_once('/')?;
        let site = site.parse().ok().filter(|_| is_name(owner) && is_name(name))?;
        Some(Self { site, owner: owner.into(), name: name.into() })
    }

    /// With its port, if it has one.
    pub fn host(&self) -> &str {
        self.site.authority()
    }

    pub fn full_name(&self) -> String {
        format!("{}/{}", self.owner, self.name)
    }

    /// GitHub's own hosts have a name for the API, and an Enterprise Server has a path.
    pub(super) fn api(&self) -> String {
        match self.host() {
            host if host == "github.com" || host.ends_with(".ghe.com") => format!("https://api.{host}"),
            _ => format!("{}api/v3", self.site),
        }
    }

    /// The number in `12`, `#12` or the address of an issue or a pull request of this repository.
    pub fn number_in(&self, text: &str) -> Option<u32> {
        let Ok(url) = text.trim().parse::<Url>() else { return text.trim().trim_start_matches('#').parse().ok() };
        let own = format!("/{}/", self.full_name().to_lowercase());
        let path = url.path().to_lowercase();
        let mut rest = path.strip_prefix(&own).filter(|_| url.authority() == self.host())?.split('/');
        rest.next().filter(|kind| ["issues", "pull"].contains(kind)).and(rest.next())?.parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_a_remote_leads_to_its_api() {
        let forms = [
            ("https://github.com/o/r.git", "https://api.github.com"),
            ("git@github.com:o/r.git", "https://api.github.com"),
            ("ssh://git@ssh.github.com:443/o/r", "https://api.github.com"),
            ("https://user:secret@GitHub.com/o/r/", "https://api.github.com"),
            ("acme@acme.ghe.com:o/r.git", "https://api.acme.ghe.com"),
            ("https://git.example:8443/o/r", "https://git.example:8443/api/v3"),
            ("ssh://git@git.example:2222/o/r", "https://git.example/api/v3"),
            ("http://git.example/o/r", "https://git.example/api/v3"),
        ];
        for (remote, api) in forms {
            assert_eq!(
                Repo::of_remote(remote).map(|repo| (repo.api(), repo.full_name())),
                Some((api.into(), "o/r".into())),
                "{remote}"
            );
        }
        for remote in ["/srv/r.git", "../r", "file:///o/r", "https://git.example/a/b/c", "https://github.com/o/r%3Fx"] {
            assert_eq!(Repo::of_remote(remote), None, "{remote}");
        }
    }

    #[test]
    fn a_number_counts_only_in_its_own_repository() {
        let repo = Repo::of_remote("git@github.com:o/r").unwrap();
        let texts = [
            " #7",
            "https://github.com/O/r/pull/7/files",
            "https://github.com/o/r/issues/7#issuecomment-1",
            "https://github.com/o/x/issues/7",
            "seven",
        ];
        assert_eq!(texts.map(|text| repo.number_in(text)), [Some(7), Some(7), Some(7), None, None]);
    }
}
