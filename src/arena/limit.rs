//! How long an engine may think, and the clock that enforces it.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use nom::Parser;
use nom::character::complete::{char, u32};
use nom::combinator::{all_consuming, map_opt, opt, verify};
use nom::number::complete::double;
use nom::sequence::{preceded, terminated};

/// The longest time that a user may give, so that sums of times cannot overflow.
const MAX_DURATION: Duration = Duration::from_secs(1_000_000);

/// A clock, written `[MOVES/][MINUTES:]SECONDS[+INCREMENT]` as in cutechess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// `base` is added again after this many moves.
    pub period: Option<u32>,
    pub base: Duration,
    pub increment: Duration,
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let period = opt(terminated(verify(u32::<_, ()>, |&moves| moves > 0), char('/')));
        let minutes = opt(terminated(u32, char(':')));
        let base = map_opt((minutes, double), |(minutes, rest)| {
            duration(60.0 * f64::from(minutes.unwrap_or(0)) + rest)
        });
        let increment = opt(preceded(char('+'), map_opt(double, duration)));
        all_consuming((period, base, increment))
            .parse(text)
            .map(|(_, (period, base, increment))| Self {
                period,
                base,
                increment: increment.unwrap_or_default(),
            })
            .ok()
            .filter(|control| !(control.base + control.increment).is_zero())
            .ok_or_else(|| format!("{text} is not a time control such as 10+0.1, 40/60 or 1:30"))
    }
}

impl TimeControl {
    /// Reads a time control, or `inf` for no clock.
    pub fn or_none(text: &str) -> Result<Option<Self>, String> {
        (!text.eq_ignore_ascii_case("inf")).then(|| text.parse()).transpose()
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(moves) = self.period {
            write!(formatter, "{moves}/")?;
        }
        write!(formatter, "{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }
}

fn duration(seconds: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds).ok().filter(|&span| span <= MAX_DURATION)
}

/// Reads a span of time above zero, given in seconds.
pub fn seconds(text: &str) -> Result<Duration, String> {
    (text.parse().ok().and_then(duration).filter(|span| !span.is_zero()))
        .ok_or_else(|| format!("{text} is not a number of seconds above 0, up to a million"))
}

/// What bounds one engine's thinking. A search ends at the first bound that it meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EngineLimit {
    pub control: Option<TimeControl>,
    pub move_time: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

impl EngineLimit {
    pub fn is_set(&self) -> bool {
        *self != Self::default()
    }
}

impl fmt::Display for EngineLimit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let words = [
            self.control.map(|control| format!("tc={control}")),
            self.move_time.map(|time| format!("movetime={}", time.as_millis())),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
            self.depth.map(|depth| format!("depth={depth}")),
        ];
        formatter.write_str(&words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

/// One player's time in one game.
#[derive(Clone, Copy, Debug)]
pub struct GameClock {
    control: TimeControl,
    granted: Duration,
    used: Duration,
    moves: u32,
}

impl GameClock {
    pub fn new(control: TimeControl) -> Self {
        // An increment comes after a move, so without a base time the first move would have none.
        let granted = if control.base.is_zero() { control.increment } else { control.base };
        Self { control, granted, used: Duration::ZERO, moves: 0 }
    }

    pub fn remaining(&self) -> Duration {
        self.granted.saturating_sub(self.used)
    }

    pub fn increment(&self) -> Duration {
        self.control.increment
    }

    pub fn moves_to_go(&self) -> Option<u32> {
        self.control.period.map(|period| period - self.moves % period)
    }

    /// How long the next move may take. Overstepped time stays used, so the margin counts once a game.
    pub fn allowance(&self, margin: Duration) -> Duration {
        (self.granted + margin).saturating_sub(self.used)
    }

    pub fn record_move(&mut self, spent: Duration) {
        self.used += spent;
        self.granted += self.control.increment;
        if self.moves_to_go() == Some(1) {
            self.granted += self.control.base;
        }
        self.moves += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn reads_time_controls() {
        for (text, meaning) in
            [("10+0.1", "10+0.1"), ("40/60", "40/60+0"), ("1:30+2", "90+2"), (".5", "0.5+0")]
        {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), meaning);
        }
        for text in ["", "0", "0+0", "0/10", "10+", "-1", "10+-1", "inf", "nan", "1e30", "10,5"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_period_refills_the_clock() {
        let mut clock = GameClock::new("2/1+0.01".parse().unwrap());
        clock.record_move(ms(300));
        assert_eq!((clock.remaining(), clock.moves_to_go()), (ms(710), Some(1)));
        clock.record_move(ms(700));
        assert_eq!((clock.remaining(), clock.moves_to_go()), (ms(1020), Some(2)));
    }

    #[test]
    fn a_clock_of_increments_alone_starts_with_one() {
        assert_eq!(GameClock::new("0+0.02".parse().unwrap()).remaining(), ms(20));
    }

    #[test]
    fn the_margin_is_given_once() {
        let mut clock = GameClock::new("1".parse().unwrap());
        assert_eq!(clock.allowance(ms(100)), ms(1100));
        clock.record_move(ms(1060));
        assert_eq!((clock.remaining(), clock.allowance(ms(100))), (ms(0), ms(40)));
    }
}
