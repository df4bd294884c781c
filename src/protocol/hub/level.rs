//! The limits that `level` lines add up to.

use nom::combinator::all_consuming;
use nom::number::complete::double;
use nom::{IResult, Parser};

use super::HubLine;
use crate::engine::{Go, SentClock};
use crate::text::excerpt;

/// Times are in seconds. Even counts are read as real numbers, since scripts send `1e6`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Level {
    depth: Option<f64>,
    nodes: Option<f64>,
    move_time: Option<f64>,
    moves: Option<f64>,
    time: Option<f64>,
    increment: Option<f64>,
    is_infinite: bool,
}

impl Level {
    /// Takes up the limits that can be read, and returns an error for each of the others.
    pub fn add(&mut self, line: &HubLine) -> Vec<String> {
        let mut errors = Vec::new();
        for (name, value) in line.arguments() {
            let limit = match name {
                "depth" => &mut self.depth,
                "nodes" => &mut self.nodes,
                "move-time" => &mut self.move_time,
                "moves" => &mut self.moves,
                "time" => &mut self.time,
                "inc" => &mut self.increment,
                "infinite" => {
                    *self = Self { move_time: None, time: None, is_infinite: true, ..*self };
                    continue;
                }
                _ => continue,
            };
            let value = value.unwrap_or("");
            match real(value) {
                Some(number) => *limit = Some(number),
                None => {
                    errors.push(format!("bad level {name}: '{}' is not a number", excerpt(value)))
                }
            }
        }
        errors
    }

    pub fn go(&self, is_analysis: bool, ponder: bool) -> Go {
        let milliseconds = |seconds: f64| (seconds * 1000.0).round() as i64;
        let increment = self.increment.unwrap_or(0.0).max(0.0);
        // Hub adds the increment before the move, and the engine after it.
        let clock = self.time.map_or_else(SentClock::default, |time| SentClock {
            time: Some(milliseconds(time + increment)),
            increment: Some(milliseconds(increment)),
        });
        let is_bounded = self.depth.or(self.nodes).or(self.move_time).or(self.time).is_some();
        Go {
            depth: self.depth.map(|depth| depth as u32),
            nodes: self.nodes.map(|nodes| nodes as u64),
            move_time: self.move_time.map(milliseconds),
            players: [clock; 2],
            moves_to_go: self.moves.map(|moves| moves as u32).filter(|&moves| moves > 0),
            infinite: (self.is_infinite || is_analysis) && !is_bounded,
            ponder,
            is_analysis,
            ..Go::default()
        }
    }
}

/// Java writes a decimal comma in many countries.
fn real(text: &str) -> Option<f64> {
    let text = text.trim().replace(',', ".");
    let parsed: IResult<&str, f64> = all_consuming(double).parse(&text);
    parsed.ok().map(|(_, number)| number).filter(|number| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn level(lines: &str) -> Level {
        let mut level = Level::default();
        for line in lines.lines().filter_map(HubLine::parse) {
            assert_eq!(level.add(&line), [""; 0]);
        }
        level
    }

    #[test]
    fn the_increment_comes_before_the_move() {
        for (line, time, increment) in [
            ("level time=-1.5 inc=2", 500, 2000),
            ("level time=1.0000000000065512e-05 inc=0.1", 100, 100),
            ("level time=180,000", 180_000, 0),
            ("level time=1e300", i64::MAX, 0),
        ] {
            let clock = SentClock { time: Some(time), increment: Some(increment) };
            assert_eq!(level(line).go(false, false).players, [clock; 2], "{line}");
        }
    }

    #[test]
    fn lines_add_up() {
        let go =
            level("level depth=9\nlevel nodes=1e6\nlevel move-time=.25 moves=7").go(false, true);
        let (depth, nodes, move_time) = (Some(9), Some(1_000_000), Some(250));
        let moves_to_go = Some(7);
        assert_eq!(go, Go { depth, nodes, move_time, moves_to_go, ponder: true, ..Go::default() });
    }

    #[test]
    fn analysis_is_infinite_unless_it_has_a_limit() {
        assert!(level("").go(true, false).infinite);
        assert!(level("level time=1\nlevel infinite").go(false, false).infinite);
        assert!(!level("level infinite\nlevel depth=3").go(true, false).infinite);
    }
}
