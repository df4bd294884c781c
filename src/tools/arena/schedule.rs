//! Who plays whom in each game. A game's number alone decides, on every machine.

use serde::{Deserialize, Serialize};

use crate::tools::shard::Shard;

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
pub struct Fixture {
    /// Counts from 1.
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
        let hosts = if tournament == Tournament::Gauntlet { 1 } else { engines };
        let pairings =
            (0..hosts).flat_map(|host| (host + 1..engines).map(move |guest| [host, guest]));
        Self { pairings: pairings.collect(), games_per_pairing }
    }

    /// The engines that meet, the one that was named earlier first.
    pub fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }

    fn games(&self) -> u64 {
        self.games_per_pairing.saturating_mul(self.pairings.len() as u64)
    }

    /// The game of that number, if the match has one.
    pub fn fixture(&self, number: u64) -> Option<Fixture> {
        let index = number.checked_sub(1).filter(|&index| index < self.games())?;
        let pairings = self.pairings.len() as u64;
        // With an odd number of games, the last round has one game to a pair.
        let paired_games = self.games() - self.games_per_pairing % 2 * pairings;
        let (pair, is_return) = match index.checked_sub(paired_games) {
            None => (index / 2, index % 2 == 1),
            Some(beyond) => (paired_games / 2 + beyond, false),
        };
        let pairing = (pair % pairings) as usize;
        let [host, guest] = self.pairings[pairing];
        let engines = if is_return { [guest, host] } else { [host, guest] };
        Some(Fixture { number, round: pair / pairings, pair, pairing, engines })
    }

    /// A shard's games in order. It gets whole rounds, so that its own result is fair too.
    pub fn share(&self, shard: Shard) -> impl Iterator<Item = Fixture> + Send {
        (1..).map_while(|number| self.fixture(number)).filter(move |game| shard.holds(game.round))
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
    fn shards_share_out_every_game_once() {
        for (games, count) in [(1, 1), (2, 3), (7, 2), (7, 4), (20, 3)] {
            let schedule = Schedule::new(Tournament::RoundRobin, 3, games);
            let mut numbers = Vec::new();
            for shard in (1..=count).map(|number| Shard { number, count }) {
                assert_eq!(schedule.share(shard).count() as u64, schedule.share_size(shard));
                numbers.extend(schedule.share(shard).map(|game| game.number));
            }
            numbers.sort_unstable();
            assert_eq!(numbers, (1..=3 * games).collect::<Vec<_>>());
        }
    }
}
