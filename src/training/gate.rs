//! The sequential test that a new network must pass against the best so far.

use std::sync::Mutex;

use super::adjudicator::Adjudicator;
use super::archive::LONGEST_GAME;
use super::generations::Round;
use super::player::Player;
use super::selfplay::{Explorer, SelfPlay};
use crate::arena::statistics::{EloModel, Pentanomial, Sprt};
use crate::games::draughts::eval::DraughtsKnowledge;
use crate::games::draughts::wide::Draughts;
use crate::os::progress;
use crate::types::{Game, GameResult, Record, Side};
use crate::workers::{self, lock};

/// The bounds are symmetric, as refusing a better network costs as much as taking a worse one.
const TEST: Sprt =
    Sprt { elo0: -6.0, elo1: 6.0, alpha: 0.05, beta: 0.05, model: EloModel::Logistic };
/// The test is looked at after each round of so many pairs, whatever the threads.
const ROUND: u64 = 50;

/// Plays pairs of games until the test ends or the games run out. Returns the candidate's results,
/// and whether they favour it. Each thread makes its players, which are given the numbers of pairs,
/// and tell how the candidate fared in each seat.
pub fn run<P: FnMut(u64) -> [GameResult; 2]>(
    games: Round,
    new_players: impl Fn() -> P + Sync,
) -> (Pentanomial, bool) {
    let (results, pairs) = (Mutex::new(Pentanomial::default()), games.games.div_ceil(2));
    let bar = progress::bar(pairs);
    for first in (0..pairs).step_by(ROUND as usize) {
        let round = first..(first + ROUND).min(pairs);
        let Ok(()) = workers::share(games.threads, round, |_, numbers| {
            for outcomes in numbers.map(new_players()) {
                let points = Side::BOTH.map(|seat| match outcomes[seat.index()].winner() {
                    None => 1,
                    Some(winner) => 2 * usize::from(winner == seat),
                });
                lock(&results).0[points[0] + points[1]] += 1;
                bar.inc(1);
            }
            Ok::<_, std::convert::Infallible>(())
        });
        if TEST.verdict(*lock(&results)).is_some() {
            break;
        }
    }
    bar.finish_and_clear();
    let results = *lock(&results);
    (results, TEST.log_likelihood_ratio(results) > 0.0)
}

/// The test of draughts: `candidate` against the knowledge of `games`.
pub fn test(candidate: &DraughtsKnowledge, games: &SelfPlay) -> (Pentanomial, bool) {
    run(Round { games: games.games, seed: games.seed, threads: games.threads }, || {
        let mut players = [candidate, games.knowledge].map(|it| Player::new(games.variant, it));
        move |number| {
            let opening = opening(&mut players[1], games, number);
            Side::BOTH.map(|seat| play(&mut players, seat, &opening, games.nodes))
        }
    })
}

fn opening(player: &mut Player, games: &SelfPlay, number: u64) -> Record<Draughts> {
    let (game, mut explorer) =
        (games.variant.game(), Explorer::new(player, 60, games.seed, number));
    while explorer.record.past().len() < explorer.opening
        && explorer.record.outcome(&game).is_none()
    {
        let (mv, ..) = explorer.choose(&game.moves(explorer.record.position()));
        explorer.record.play(&game, mv);
    }
    explorer.record
}

/// The first of `players` has the `seat`.
fn play(
    players: &mut [Player; 2],
    seat: Side,
    opening: &Record<Draughts>,
    nodes: u64,
) -> GameResult {
    let (game, mut record, mut adjudicator) =
        (players[0].variant.game(), opening.clone(), Adjudicator::new(false));
    players.iter_mut().for_each(Player::new_game);
    for _ in 0..LONGEST_GAME {
        if let Some(outcome) = record.outcome(&game) {
            return outcome;
        }
        let position = *record.position();
        let legal = game.moves(&position);
        let mut mv = legal[0];
        if legal.len() > 1 {
            let found =
                players[usize::from(position.side() != seat)].think(&record, nodes, Vec::new());
            if let Some(outcome) = adjudicator.result(&position, found.score) {
                return outcome;
            }
            mv = found.best.unwrap_or(mv);
        }
        record.play(&game, mv);
    }
    GameResult::Draw
}
