//! The times that a schedule names, on the wall clock.

use croner::Cron;
use croner::parser::{CronParser, FixedTimeRule, Seconds, Year};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use crate::{Error, Result};

const MAX_BYTES: usize = 200;

pub enum When {
    Once(DateTime),
    Repeats(Box<Cron>),
}

impl When {
    pub fn parse(text: &str) -> Result<Self> {
        let (text, hint) =
            (text.trim(), "Write one time as 2027-03-01 09:00, or a repeat in five cron fields, as 0 9 * * MON-FRI.");
        if text.len() > MAX_BYTES || !text.is_ascii() {
            return Err(Error::invalid("That is no time.").hint(hint));
        }
        // As in Vixie cron, only a time with a wildcard or a step follows the hours that really pass.
        let cron = CronParser::builder()
            .seconds(Seconds::Disallowed)
            .year(Year::Disallowed)
            .fixed_time_rule(FixedTimeRule::NoWildcard);
        let parsed = match text.contains(':') {
            // The parser would pass over an offset, and the time would be read in another zone than was meant.
            true if text.get(10..).is_some_and(|time| time.contains(['+', '-', '['])) => {
                Err("it is local, so it takes no offset".into())
            }
            true => text.parse().map(Self::Once).map_err(|error: jiff::Error| error.to_string()),
            false => cron.build().parse(text).map(|cron| Self::Repeats(cron.into())).map_err(|error| error.to_string()),
        };
        parsed.map_err(|problem| {
            Error::invalid(format!("That is no time: {}.", problem.trim_end_matches('.'))).hint(hint)
        })
    }

    /// The first time after `after`. Both are in milliseconds since the Unix epoch.
    pub fn next(&self, after: u64, zone: &TimeZone) -> Option<u64> {
        let next = match self {
            Self::Once(time) => zone.to_timestamp(*time).ok()?,
            Self::Repeats(cron) => {
                let start = Timestamp::from_second((after / 1000).try_into().ok()?).ok()?;
                cron.find_next_occurrence(&start.to_zoned_datetime(zone.clone()), false).ok()?.timestamp()
            }
        };
        next.as_millisecond().try_into().ok().filter(|&next| next > after)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The next three after `start`, as Berlin's clocks show them, each with its offset.
    fn times(when: &str, start: &str) -> Vec<String> {
        let zone = TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap();
        let (when, start) = (When::parse(when).unwrap(), start.parse::<Timestamp>().unwrap().as_millisecond() as u64);
        let shown = |at: u64| {
            Timestamp::from_millisecond(at as i64)
                .unwrap()
                .to_zoned_datetime(zone.clone())
                .strftime("%d %H:%M%z")
                .to_string()
        };
        // A host fires a moment late, and goes on from then.
        std::iter::successors(when.next(start, &zone), |&at| when.next(at + 1500, &zone)).take(3).map(shown).collect()
    }

    #[test]
    fn a_time_that_the_clocks_skip_still_comes_once() {
        assert_eq!(times("30 2 * * *", "2027-03-26T12:00Z"), ["27 02:30+0100", "28 03:00+0200", "29 02:30+0200"]);
        assert_eq!(times("2027-03-28 02:30", "2027-03-26T12:00Z"), ["28 03:30+0200"]);
    }

    #[test]
    fn a_time_that_the_clocks_repeat_comes_once_and_an_interval_goes_on() {
        assert_eq!(times("30 2 * * *", "2027-10-29T12:00Z"), ["30 02:30+0200", "31 02:30+0200", "01 02:30+0100"]);
        assert_eq!(times("30 2 * * *", "2027-10-31T01:10Z")[0], "01 02:30+0100");
        assert_eq!(times("30 2,14 * * *", "2027-10-30T23:00Z"), ["31 02:30+0200", "31 14:30+0100", "01 02:30+0100"]);
        assert_eq!(times("30 * * * *", "2027-10-31T00:00Z"), ["31 02:30+0200", "31 02:30+0100", "31 03:30+0100"]);
        assert_eq!(times("2027-10-31T02:30", "2027-10-30T12:00Z"), ["31 02:30+0200"]);
    }

    #[test]
    fn text_that_is_no_local_time_is_refused() {
        for text in [
            "",
            "soon",
            "* * * * * *",
            "61 * * * *",
            "2027-02-30 09:00",
            "2027-03-01T09:00Z",
            "2027-03-01T09:00-05:00",
            "９ * * * *",
        ] {
            assert!(When::parse(text).is_err(), "{text}");
        }
        assert_eq!(times("0 0 30 2 *", "2027-01-01T00:00Z"), [""; 0]);
    }
}
