//! `--shard I/N`: a fixed share of numbered jobs, so that many machines can split the work.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::character::complete::{char, u64};
use nom::combinator::all_consuming;
use nom::sequence::separated_pair;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Counts from 1.
    pub number: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// Whether the job, counted from 0, falls to this shard.
    pub fn holds(self, job: u64) -> bool {
        job % self.count + 1 == self.number
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match all_consuming(separated_pair(u64::<_, ()>, char('/'), u64)).parse(text) {
            Ok((_, (number, count))) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err(format!("{text} is not I/N with I from 1 to N")),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.count)
    }
}
