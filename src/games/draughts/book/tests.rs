use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::games::draughts::wide::Draughts;

const GAME: Draughts = Variant::INTERNATIONAL.game();

/// A book whose start has one move for each merit.
fn book_of(source: Source, merits: &[BookStats]) -> Book {
    let mut book = Book::new(GAME.variant(), source);
    let (page, moves) = (book.open(GAME.start(), 0), GAME.moves(&GAME.start()));
    let entries = moves.iter().zip(merits).map(|(&mv, &merit)| Entry { mv, merit });
    book.entries_mut(page).extend(entries);
    book
}

/// How often each of the start's entries is chosen in 1,000 games.
fn choices(book: &Book, plies: usize, margin: Score) -> Vec<usize> {
    let (random, entries) = (&mut ChaCha8Rng::seed_from_u64(1), &book.pages[0].entries);
    let chosen = [(); 1_000].map(|()| book.choose((&GAME.start(), plies), 4, margin, random));
    entries.iter().map(|&entry| chosen.iter().filter(|&&it| it == Some(entry)).count()).collect()
}

#[test]
fn the_margin_holds_only_for_the_first_plies_and_equal_moves_always_vary() {
    let book = book_of(Source::Searches, &[3, 7, 2, 7].map(BookStats::Score));
    let is_played = |counts: Vec<usize>| Vec::from_iter(counts.iter().map(|&count| count > 0));
    assert_eq!(is_played(choices(&book, 3, 4)), [true, true, false, true]);
    assert_eq!(is_played(choices(&book, 4, 4)), [false, true, false, true]);
    assert_eq!(is_played(choices(&book, 0, 0)), [false, true, false, true]);
}

#[test]
fn played_moves_are_chosen_by_their_points() {
    let played = |games, wins, losses| {
        BookStats::Played(BookResults { games, wins, draws: games - wins - losses, losses })
    };
    let merits = [played(1, 1, 0), played(90, 20, 20), played(30, 5, 5), played(40, 2, 20)];
    let book = book_of(Source::Games, &merits);
    assert_eq!(book.moves(&GAME.start())[0].merit, merits[1]);
    let [lucky, main, side, bad] = choices(&book, 0, 4)[..] else { panic!() };
    assert!(lucky < 50 && main > 2 * side && side > 150 && bad == 0, "{lucky} {main} {side} {bad}");
    assert_eq!(choices(&book, 0, 0), [0, 1_000, 0, 0]);
    assert_eq!(choices(&book_of(Source::Games, &[played(2, 0, 2)]), 0, 4), [0]);
}

#[test]
fn built_in_books_are_whole_and_are_written_as_they_were_read() {
    let mut total = 0;
    for variant in Variant::ALL {
        let book = Book::built_in(variant);
        let is_major = [&Variant::INTERNATIONAL, &Variant::ENGLISH].contains(&variant);
        assert!(book.pages.len() >= if is_major { 20_000 } else { 1_000 }, "{}", variant.name);
        assert!(book.variant == variant && !book.moves(&variant.start()).is_empty());
        let (bytes, positions) = book.to_bytes();
        assert_eq!(positions, book.pages.len());
        assert!(Book::parse(&mut &bytes[..]).unwrap() == *book, "{}", variant.name);
        total += bytes.len();
    }
    assert!(total < 1_000_000);
}

#[test]
fn no_changed_or_missing_byte_goes_unseen() {
    let bytes = book_of(Source::Searches, &[3, 7].map(BookStats::Score)).to_bytes().0;
    assert!(Book::parse(&mut &bytes[..]).is_ok());
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 4;
        assert!(Book::parse(&mut &changed[..]).is_err() && Book::parse(&mut &bytes[..at]).is_err());
    }
}
