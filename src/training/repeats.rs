//! Games that open alike often go on alike. A fit would learn the luck of their line by heart, and
//! its copies among the held-out games would hide that.

use super::archive::{PlayedGame, Ply};

/// Takes the scores off the plies that another of the games also has, from the same start.
pub fn unscore(games: &mut [PlayedGame]) {
    let mut sorted = Vec::from_iter(games);
    sorted.sort_by(|a, b| a.setup.cmp(&b.setup).then_with(|| moves(a).cmp(moves(b))));
    for at in 1..sorted.len() {
        let (earlier, game) = (&sorted[at - 1], &sorted[at]);
        if earlier.setup == game.setup {
            let shared = moves(earlier).zip(moves(game)).take_while(|(a, b)| a == b).count();
            for ply in &mut sorted[at].plies[..shared] {
                *ply = Ply::of_code(ply.code(), None, ply.is_random());
            }
        }
    }
}

fn moves(game: &PlayedGame) -> impl Iterator<Item = u16> {
    game.plies.iter().map(|ply| ply.code())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::GameResult;

    #[test]
    fn each_ply_of_a_line_keeps_its_score_in_one_game() {
        let game = |setup, codes: [u16; 3]| {
            let plies = codes.map(|code| Ply::of_code(code, Some(7), false)).to_vec();
            PlayedGame { number: 0, setup, outcome: GameResult::Draw, plies }
        };
        let mut games = [
            game(None, [1, 2, 3]),
            game(None, [5, 2, 3]),
            game(Some([1, 2, 0]), [5, 2, 3]),
            game(None, [1, 4, 3]),
            game(None, [1, 2, 3]),
        ];
        unscore(&mut games);
        let scored = games.map(|game| game.plies.iter().filter_map(|ply| ply.score()).count());
        assert_eq!(scored, [3, 3, 3, 2, 0]);
    }
}
