//! Who plays whom in each game. A game's number alone decides, on every machine.

use serde::{Deserialize, Serialize};

use crate::arena::shard::Shard;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Tournament {
    /// Every engine plays every other
    RoundRobin,
    /// The first engine plays every other
    Gauntlet,
}

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScheduledGame {
    /// Counts from 1, and stays the same when the match is extended. So the last round of an odd
    /// number of games passes over the numbers of its return games.
    pub number: u64,
    /// Counts from 0. In a round every pairing plays the same opening, with both colours.
    pub round: u64,
    /// Counts from 0, and is shared by the two games that a pairing plays in a round.
    pub pair: u64,
    /// An index into [`Schedule::pairings`].
    pub pairing: usize,
    /// The engines that play first and second.
    pub engines: [usize; 2],
}

#[derive(Clone, Debug)]
pub struct Schedule {
    pairings: Vec<[usize; 2]>,
    games_per_pairing: u64,
}

impl Schedule {
    pub fn new(tournament: Tournament, engines: usize, games_per_pairing: u64) -> Self {
        let first_engines = if tournament == Tournament::Gauntlet { 1 } else { engines };
        let pairings = (0..first_engines)
            .flat_map(|engine| (engine + 1..engines).map(move |opponent| [engine, opponent]));
        Self { pairings: pairings.collect(), games_per_pairing }
    }

    /// The games of a round between two engines.
    pub fn pair_of_two(round: u64) -> [ScheduledGame; 2] {
        let schedule = Self::new(Tournament::RoundRobin, 2, u64::MAX);
        [1, 2].map(|game| schedule.game(2 * round + game).expect("this schedule has no end"))
    }

    /// The pairs of engines that meet, each in the order of the command line.
    pub fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }

    pub fn games_per_round(&self) -> u64 {
        2 * self.pairings.len() as u64
    }

    /// The game of that number, if the match has one.
    fn game(&self, number: u64) -> Option<ScheduledGame> {
        let index = number.checked_sub(1)?;
        let (round, pair) = (index.checked_div(self.games_per_round())?, index / 2);
        let pairing = (pair % self.pairings.len() as u64) as usize;
        let [engine, opponent] = self.pairings[pairing];
        let engines = if index % 2 == 1 { [opponent, engine] } else { [engine, opponent] };
        if 2 * round + index % 2 >= self.games_per_pairing {
            return None;
        }
        Some(ScheduledGame { number, round, pair, pairing, engines })
    }

    /// The game between these engines in the round of that number. Release 0.1.0 passed over no
    /// numbers, so a stored one tells only the round.
    pub fn find(&self, number: u64, engines: [usize; 2]) -> Option<ScheduledGame> {
        let before = number.checked_sub(1)?;
        let before = before - before.checked_rem(self.games_per_round())?;
        let mut round =
            (1..=self.games_per_round()).filter_map(|at| self.game(before.checked_add(at)?));
        round.find(|game| game.engines == engines)
    }

    /// A shard's games in order. It gets whole rounds, so that its own result is fair too.
    pub fn share(&self, shard: Shard) -> impl Iterator<Item = ScheduledGame> + Send {
        let last = self.games_per_pairing.div_ceil(2).saturating_mul(self.games_per_round());
        (1..=last)
            .filter_map(|number| self.game(number))
            .filter(move |game| shard.holds(game.round))
    }

    /// How many games [`Self::share`] gives.
    pub fn share_size(&self, shard: Shard) -> u64 {
        let full_rounds = self.games_per_pairing / 2;
        let held = full_rounds.saturating_sub(shard.number - 1).div_ceil(shard.count);
        let odd = if shard.holds(full_rounds) { self.games_per_pairing % 2 } else { 0 };
        (2 * held + odd).saturating_mul(self.pairings.len() as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WHOLE: Shard = Shard { number: 1, count: 1 };

    #[test]
    fn each_opening_is_played_with_both_colours() {
        let schedule = Schedule::new(Tournament::Gauntlet, 3, 3);
        let games: Vec<_> = schedule.share(WHOLE).map(|game| (game.round, game.engines)).collect();
        let first_round = [(0, [0, 1]), (0, [1, 0]), (0, [0, 2]), (0, [2, 0])];
        assert_eq!(games, [&first_round[..], &[(1, [0, 1]), (1, [0, 2])]].concat());
        assert_eq!(Schedule::new(Tournament::RoundRobin, 4, 2).pairings().len(), 6);
    }

    #[test]
    fn a_longer_match_has_the_games_of_a_shorter() {
        let [short, long] = [3, 4].map(|games| Schedule::new(Tournament::RoundRobin, 3, games));
        assert!(short.share(WHOLE).all(|game| long.game(game.number) == Some(game)));
        assert_eq!(short.find(8, [0, 2]), long.game(9));
        assert_eq!(short.find(8, [1, 0]), None);
    }

    #[test]
    fn shards_share_out_every_game_once() {
        for (games, count) in [(1, 1), (2, 3), (7, 2), (7, 4), (20, 3)] {
            let schedule = Schedule::new(Tournament::RoundRobin, 3, games);
            let mut numbers = Vec::new();
            for shard in (1..=count).map(|number| Shard { number, count }) {
                assert_eq!(schedule.share(shard).count() as u64, schedule.share_size(shard));
                numbers.extend(schedule.share(shard).map(|game| game.number));
            }
            numbers.sort_unstable();
            assert_eq!(numbers.len() as u64, 3 * games);
            assert!(schedule.share(WHOLE).map(|game| game.number).eq(numbers));
        }
    }
}
