use super::*;
use crate::games::draughts::Variant;
use crate::games::draughts::book::{Book, BookStats, Entry, Source};
use crate::types::{Game, score};
use crate::{Error, Evaluation, FenFault, Piece, Square};

#[test]
fn every_board_game_is_set_up_from_its_own_pieces_only() {
    for game in GameType::all().filter(|game| !game.is_simultaneous()) {
        let mut position = Position::new(game);
        for _ in 0..3 {
            position.play(position.legal_moves()[0]).unwrap();
        }
        let set_up = |pieces: &[_]| Position::from_pieces(game, position.side_to_move(), pieces);
        let pieces = Vec::from_iter(position.pieces());
        assert_eq!(set_up(&pieces).unwrap().fen(), position.fen(), "{game}");

        let ((square, piece), far) = (pieces[0], Square { file: 30, rank: 0 });
        let foreign = if game.is_draughts() { Piece::Covered } else { Piece::Man(Side::First) };
        for (pieces, fault) in [
            (vec![(square, piece); 2], FenFault::RepeatedSquare(game.square_name(square))),
            (vec![(far, piece)], FenFault::UnplayableSquare(far)),
            (vec![(square, foreign)], FenFault::ForeignPiece(square)),
        ] {
            assert_eq!(set_up(&pieces), Err(Error::BadFen(fault)), "{game}");
        }
    }
}

#[test]
fn a_huff_is_offered_for_one_turn_and_is_part_of_the_key() {
    let game: GameType = "polish".parse().unwrap();
    let mut position = Position::from_fen(game, "W:W28,50:B1,23").unwrap();
    position.play_text("50-45").unwrap();
    assert_eq!(position.huffable(), [game.square_named("28").unwrap()]);
    assert_ne!(position.key(), Position::from_fen(game, "B:W28,45:B1,23").unwrap().key());
    position.play_text("23x32").unwrap();
    assert_eq!(position.huffable(), []);
}

#[test]
fn a_book_claims_no_mate() {
    let game = Variant::INTERNATIONAL.game();
    let mut book = Book::new(game.variant(), Source::Searches);
    let (page, mv) = (book.open(game.start(), 0), game.moves(&game.start())[0]);
    book.entries_mut(page).push(Entry { mv, merit: BookStats::Score(score::WIN - 9) });
    let (_, stats) = Position::new(GameType::default()).book_moves(&book).remove(0);
    assert_eq!(Evaluation::of(stats.score()), Evaluation::Score(score::MAX_EVALUATION));
}
