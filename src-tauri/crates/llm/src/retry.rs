//! When to try again, and after how long.

use std::time::{Duration, SystemTime};

use reqwest::header::HeaderMap;

use crate::{Error, ErrorKind};

/// A server that asks for more patience than this has a limit that the user should hear about.
const MAX_ASKED_WAIT: Duration = Duration::from_secs(300);
/// A connection that took this long to fail has timed out, and would only do so again.
const SLOW_CONNECT: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Retry {
    /// The first attempt counts. Only overload and rate limits use all of them.
    pub max_attempts: u32,
    /// How many of them may meet an overload. It is low where another model could take over.
    pub max_overloads: u32,
    /// Doubles with each failure of one kind.
    pub first_wait: Duration,
    pub max_wait: Duration,
}

impl Retry {
    pub const NONE: Self =
        Self { max_attempts: 1, max_overloads: 1, first_wait: Duration::ZERO, max_wait: Duration::ZERO };
}

impl Default for Retry {
    fn default() -> Self {
        Self {
            max_attempts: 10,
            max_overloads: 10,
            first_wait: Duration::from_millis(500),
            max_wait: Duration::from_secs(32),
        }
    }
}

pub(crate) struct NextAttempt {
    pub attempt: u32,
    pub max_attempts: u32,
    pub wait: Duration,
}

/// The failures of one request so far.
pub(crate) struct Attempts {
    retry: Retry,
    failures: Vec<ErrorKind>,
}

impl Attempts {
    pub fn new(retry: Retry) -> Self {
        Self { retry, failures: Vec::new() }
    }

    /// Records an attempt that failed after `took`, and says whether another follows.
    pub fn after(&mut self, error: &Error, took: Duration) -> Option<NextAttempt> {
        self.failures.push(error.kind);
        let made = self.failures.len() as u32;
        let alike = self.failures.iter().filter(|kind| **kind == error.kind).count() as u32;
        let most = if error.kind == ErrorKind::Overloaded { self.retry.max_overloads } else { u32::MAX };
        let left =
            allowance(error, took).min(most).saturating_sub(alike).min(self.retry.max_attempts.saturating_sub(made));
        if left == 0 || error.retry_after.is_some_and(|wait| wait > MAX_ASKED_WAIT) {
            return None;
        }
        let backoff = self.retry.first_wait.saturating_mul(2u32.saturating_pow(alike - 1)).min(self.retry.max_wait);
        let wait = error.retry_after.unwrap_or_else(|| backoff - backoff.mul_f64(fastrand::f64() / 4.0));
        Some(NextAttempt { attempt: made + 1, max_attempts: made + left, wait })
    }
}

/// How many attempts may fail in this way.
fn allowance(error: &Error, took: Duration) -> u32 {
    match (error.kind, error.should_retry) {
        (ErrorKind::Auth | ErrorKind::Quota | ErrorKind::ContextFull, _) | (_, Some(false)) => 1,
        (ErrorKind::RateLimit | ErrorKind::Overloaded, _) => u32::MAX,
        (ErrorKind::Server, _) | (_, Some(true)) => 6,
        (ErrorKind::Interrupted, _) => 4,
        (ErrorKind::Unreachable, _) if took < SLOW_CONNECT => 3,
        (ErrorKind::Malformed, _) => 3,
        (ErrorKind::Unreachable | ErrorKind::Certificate | ErrorKind::WrongAddress | ErrorKind::Config, _) => 1,
        (ErrorKind::UnknownModel | ErrorKind::NoTools | ErrorKind::Rejected, _) => 1,
    }
}

/// The wait that a refusal asks for.
pub(crate) fn asked_wait(headers: &HeaderMap, now: SystemTime) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok();
    let number = |name: &str, per_second: f64| {
        Duration::try_from_secs_f64(header(name)?.trim().parse::<f64>().ok()? / per_second).ok()
    };
    let date = || httpdate::parse_http_date(header("retry-after")?).ok()?.duration_since(now).ok();
    number("retry-after-ms", 1000.0).or_else(|| number("retry-after", 1.0)).or_else(date)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn waits(error: &Error, took: Duration) -> Vec<Duration> {
        let mut attempts = Attempts::new(Retry::default());
        std::iter::from_fn(|| attempts.after(error, took).map(|next| next.wait)).collect()
    }

    #[test]
    fn overload_is_waited_out_for_much_longer_than_a_missing_server() {
        let total = |kind| waits(&Error::new(kind, ""), Duration::ZERO).iter().sum::<Duration>().as_secs_f64();
        assert!((95.0..=128.0).contains(&total(ErrorKind::Overloaded)));
        assert!((1.0..=1.5).contains(&total(ErrorKind::Unreachable)));
        assert!(waits(&Error::new(ErrorKind::Unreachable, ""), SLOW_CONNECT).is_empty());
    }

    #[test]
    fn a_wait_of_an_hour_is_not_sat_out() {
        let error = Error { retry_after: Some(Duration::from_secs(3600)), ..Error::new(ErrorKind::RateLimit, "") };
        assert!(waits(&error, Duration::ZERO).is_empty());
    }

    #[test]
    fn the_asked_wait_is_read_from_milliseconds_then_seconds_then_a_date() {
        let asked = |pairs: &[(&str, &str)]| {
            let headers = pairs.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
            asked_wait(&headers, SystemTime::UNIX_EPOCH).map(|wait| wait.as_millis())
        };
        assert_eq!(asked(&[("retry-after", "9"), ("retry-after-ms", "250")]), Some(250));
        assert_eq!(asked(&[("retry-after", "1.5")]), Some(1500));
        assert_eq!(asked(&[("retry-after", "Thu, 01 Jan 1970 00:00:07 GMT")]), Some(7000));
        for nonsense in ["-1", "NaN", "1e99", "soon"] {
            assert_eq!(asked(&[("retry-after", nonsense)]), None);
        }
    }
}
