//! Random trees, in every game and under every form of `GameType`, are written and read back.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::position::GameType;
use crate::types::{GameResult, Side};

/// The tags of every way in which a file can name a game.
fn headers(game: GameType) -> Vec<String> {
    let mut headers = vec![format!("[Variant \"{game}\"]")];
    let size = game.files();
    for number in (0..100).filter(|&number| tags::game_numbered(number) == Some(game)) {
        headers.push(format!("[GameType \"{number}\"]"));
        for colour in ["W", "B"] {
            for notation in ["N0", "N1", "N2", "N3", "A0", "A1", "A2", "A3", "S0"] {
                for flag in ["", ",0", ",1"] {
                    let value = format!("{number},{colour},{size},{size},{notation}{flag}");
                    headers.push(format!("[GameType \"{value}\"]"));
                }
            }
        }
    }
    headers
}

fn random_line(mut position: Position, most: usize, random: &mut ChaCha8Rng) -> Position {
    for _ in 0..random.random_range(1..=most) {
        let Some(&mv) = position.legal_moves().choose(random) else { break };
        position.play(mv).unwrap();
    }
    position
}

fn random_tree(header: &str, random: &mut ChaCha8Rng) -> GameTree {
    let mut game = only_game(header);
    let middle = random_line(game.final_position(), 90, random);
    if random.random() && middle.fen().is_some() {
        game = only_game(format!("{header}[FEN \"{}\"]", game.naming().fen_text(&middle)));
        assert_eq!(game.final_position().fen(), middle.fen(), "{header}");
    }
    let mut nodes = vec![game.root()];
    for most in [60, 6, 6, 6] {
        let from = *nodes.choose(random).unwrap();
        let start = game.position(from);
        let line =
            Vec::from_iter(random_line(start.clone(), most, random).history_from(start.plies()));
        let end = game.add_line(from, &line).unwrap();
        nodes.extend(std::iter::successors(Some(end), |&node| game.parent(node)).take(line.len()));
    }
    let comments = ["1. 32-28 * 2-0", "[%clk 0:01:00] Ничья", "(a) [Event \"e\"] ; \\r %"];
    for &node in &nodes[1..] {
        let mark = random.random_ratio(1, 9).then(|| Note::Mark("!?".into()));
        let glyph = random.random_ratio(1, 9).then(|| Note::Glyph(random.random_range(0..256)));
        let comment =
            comments.get(random.random_range(0..30)).map(|&text| Note::Comment(text.into()));
        game.notes_mut(node).extend([mark, glyph, comment].into_iter().flatten());
    }
    game.set_player(Side::First, "O\\'Hara \"Ann\"]");
    game.set_result(Some(GameResult::FirstPlayerWins));
    game
}

/// The tree in preorder, whatever order its nodes were made in.
fn outline(game: &GameTree, node: NodeId) -> String {
    let children = game.next(node).into_iter().chain(game.variations(node).iter().copied());
    let children: Vec<_> = children.map(|child| outline(game, child)).collect();
    let mv = game.move_to(node).map(|mv| (mv.path(), mv.captures(), mv.huffed()));
    format!("{mv:?} {:?} ({})", game.notes(node), children.join(", "))
}

#[test]
fn writing_and_reading_a_tree_gives_it_back() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for rules in GameType::all() {
        let headers = headers(rules);
        for header in headers.iter().cycle().take(2 * headers.len().max(20)) {
            let game = random_tree(header, &mut random);
            let (written, root) = (game.to_string(), game.root());
            let again = only_game(&written);
            assert_eq!(outline(&again, root), outline(&game, root), "{written}");
            assert_eq!(again.position(root), game.position(root), "{written}");
            assert_eq!(
                (again.player(Side::First), again.result()),
                (game.player(Side::First), game.result())
            );
            assert_eq!(again.to_string(), written);
        }
    }
}
