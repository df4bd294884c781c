//! What `INFO` sets.

use std::time::Duration;

use crate::engine::{Limits, OptionInfo, Options};
use crate::games::gomoku::Rule;
use crate::text::excerpt;

/// The `time_left` of a game without a clock.
const UNLIMITED: i64 = i32::MAX as i64;
const CONTINUOUS: i64 = 2;
/// What the program needs beside its hash table, with some to spare.
const BASE_MEGABYTES: u64 = 16;
/// A move that is wanted at once still gets a glance.
const GLANCE_NODES: u64 = 500;
const SWAP2_TIME: Duration = Duration::from_secs(1);
/// The opening of swap2 takes one part in so many of the clock.
const SWAP2_SHARES: u32 = 12;

/// A rule's value in `INFO rule`.
pub fn rule_number(rule: Rule) -> i64 {
    match rule {
        Rule::Freestyle => 0,
        Rule::Exact => 1,
        Rule::Renju => 4,
        Rule::CaroOverline => 8,
        Rule::Caro => 9,
    }
}

pub struct Settings {
    pub rule: Rule,
    options: Options,
    turn_time: Option<Duration>,
    match_time: Option<Duration>,
    /// `None` until the manager has told it in this game.
    pub time_left: Option<i64>,
    memory_megabytes: Option<u64>,
    depth: Option<u32>,
    nodes: Option<u64>,
}

fn milliseconds(count: i64) -> Duration {
    Duration::from_millis(count.clamp(0, UNLIMITED).unsigned_abs())
}

impl Settings {
    pub fn new(rule: Rule, options: Options) -> Self {
        Self {
            rule,
            options,
            turn_time: None,
            match_time: None,
            time_left: None,
            memory_megabytes: None,
            depth: None,
            nodes: None,
        }
    }

    /// A key that is neither Gomocup's nor the name of an option is passed over.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let number = || {
            value.parse::<i64>().map_err(|_| format!("{} is not a whole number", excerpt(value)))
        };
        // Zero is no limit.
        let limit = || number().map(|number| u64::try_from(number).ok().filter(|&it| it > 0));
        match key {
            "timeout_turn" => self.turn_time = Some(milliseconds(number()?)),
            "timeout_match" => self.match_time = Some(milliseconds(number()?)),
            "time_left" => self.time_left = Some(number()?),
            "max_memory" => self.memory_megabytes = limit()?.map(|bytes| bytes >> 20),
            "max_depth" => self.depth = limit()?.map(|depth| depth.try_into().unwrap_or(u32::MAX)),
            "max_node" => self.nodes = limit()?,
            "thread_num" => self.options.set("Threads", value).map_err(|it| it.to_string())?,
            "rule" => {
                // Some managers add exactly five to renju.
                let wanted = Some(number()? & !CONTINUOUS).map(|it| if it == 5 { 4 } else { it });
                let rule = Rule::ALL.into_iter().find(|&rule| Some(rule_number(rule)) == wanted);
                self.rule = rule.ok_or_else(|| format!("{} is no rule", excerpt(value)))?;
            }
            _ if OptionInfo::named(key).is_ok() => {
                self.options.set(key, value).map_err(|it| it.to_string())?
            }
            _ => {}
        }
        Ok(())
    }

    /// The options, with a hash table that fits the memory.
    pub fn options(&self) -> Options {
        let room = self.memory_megabytes.map(|it| it.saturating_sub(BASE_MEGABYTES).max(1));
        let room = room.and_then(|it| it.try_into().ok()).unwrap_or(usize::MAX);
        Options { hash_mb: self.options.hash_mb.min(room), ..self.options.clone() }
    }

    fn clock(&self) -> Option<Duration> {
        match (self.match_time, self.time_left) {
            (Some(Duration::ZERO), _) | (_, Some(UNLIMITED..)) => None,
            (whole, left) => left.map(milliseconds).or(whole),
        }
    }

    /// Charges a move to the clock, for a manager that does not send it again.
    pub fn spend(&mut self, time: Duration) {
        if let Some(clock) = self.clock() {
            self.time_left = Some(clock.saturating_sub(time).as_millis() as i64);
        }
    }

    /// The limits of a move whose command came some time `ago`.
    pub fn limits(&self, ago: Duration) -> Limits {
        let turn_time = self.turn_time.filter(|time| !time.is_zero());
        let is_at_once =
            self.turn_time == Some(Duration::ZERO) && (self.depth, self.nodes) == (None, None);
        Limits {
            depth: self.depth,
            nodes: if is_at_once { Some(GLANCE_NODES) } else { self.nodes },
            move_time: turn_time.map(|time| time.saturating_sub(ago)),
            clock: self.clock().map(|time| (time.saturating_sub(ago), Duration::ZERO)),
            ..Limits::default()
        }
    }

    /// The limits of each of the `searches` that share one turn of swap2.
    pub fn swap2_limits(&self, searches: u32) -> Limits {
        let times = self.turn_time.into_iter().chain(self.clock().map(|it| it / SWAP2_SHARES));
        let time = times.min().unwrap_or(SWAP2_TIME) / (searches + 1);
        Limits { clock: None, ..self.limits(Duration::ZERO).time(time) }
    }
}
