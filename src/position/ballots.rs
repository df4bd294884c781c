//! The openings that tournaments draw by lot.

use super::{GameType, Position};
use crate::games::draughts::Variant;

/// The three-move deck of the American Checker Federation: two moves, and each third move that it
/// allows after them. An opening that two orders of moves reach is listed once.
const ENGLISH: [(&str, &str); 46] = [
    ("9-13 21-17", "5-9 6-9"),
    ("9-13 22-17", "13x22"),
    ("9-13 22-18", "6-9 10-14 10-15 11-15 11-16 12-16"),
    ("9-13 23-18", "5-9 6-9 10-15 11-15 11-16 12-16"),
    ("9-13 23-19", "5-9 6-9 10-14 10-15 11-16"),
    ("9-13 24-19", "5-9 6-9 10-14 10-15 11-15 11-16"),
    ("9-13 24-20", "5-9 6-9 10-14 10-15 11-15 11-16"),
    ("9-14 22-17", "5-9 6-9 11-15 11-16"),
    ("9-14 22-18", "5-9 10-15 11-15 11-16"),
    ("9-14 23-18", "14x23"),
    ("9-14 23-19", "5-9 11-16 14-18"),
    ("9-14 24-19", "5-9 11-15 11-16"),
    ("9-14 24-20", "5-9 10-15 11-15 11-16"),
    ("10-14 22-17", "7-10 9-13 11-15 11-16 14-18"),
    ("10-14 22-18", "6-10 7-10 11-15 11-16 12-16"),
    ("10-14 23-18", "14x23"),
    ("10-14 23-19", "6-10 7-10 11-15 11-16 14-18"),
    ("10-14 24-19", "6-10 7-10 11-16 14-18"),
    ("10-14 24-20", "6-10 7-10 11-15 11-16 14-18"),
    ("10-15 21-17", "6-10 7-10 9-13 11-16 15-18"),
    ("10-15 22-17", "6-10 7-10 9-13 11-16 15-19"),
    ("10-15 22-18", "15x22"),
    ("10-15 23-18", "6-10 7-10 9-14 11-16 12-16"),
    ("10-15 23-19", "6-10 7-10 11-16"),
    ("10-15 24-19", "15x24"),
    ("10-15 24-20", "6-10 7-10 15-19"),
    ("11-15 21-17", "8-11 9-13 9-14 15-19"),
    ("11-15 22-17", "8-11 9-13 15-18 15-19"),
    ("11-15 22-18", "15x22"),
    ("11-15 23-18", "8-11 9-14 10-14 12-16 15-19"),
    ("11-15 23-19", "8-11 9-13 9-14"),
    ("11-15 24-19", "15x24"),
    ("11-15 24-20", "8-11 12-16 15-18"),
    ("11-16 21-17", "7-11 8-11 9-13 9-14 16-20"),
    ("11-16 22-17", "7-11 8-11 9-13 16-20"),
    ("11-16 22-18", "7-11 8-11 16-19 16-20"),
    ("11-16 23-18", "7-11 8-11 9-14 10-14 16-20"),
    ("11-16 23-19", "16x23"),
    ("11-16 24-19", "7-11 8-11 16-20"),
    ("11-16 24-20", "7-11 16-19"),
    ("12-16 21-17", "9-13 9-14 16-19 16-20"),
    ("12-16 22-17", "16-19 16-20"),
    ("12-16 22-18", "16-19 16-20"),
    ("12-16 23-18", "16-19 16-20"),
    ("12-16 24-19", "16-20"),
    ("12-16 24-20", "8-12 10-15"),
];

impl GameType {
    /// The openings from which a ballot is drawn, each with its moves as its history. English has
    /// the 157 of the American Checker Federation's three-move deck, and the other games have none.
    ///
    /// ```
    /// use damier::GameType;
    ///
    /// let ballots = "english".parse::<GameType>()?.ballots();
    /// assert_eq!(ballots.len(), 157);
    /// let moves: Vec<_> = ballots[0].history().map(|mv| mv.to_string()).collect();
    /// assert_eq!(moves, ["9-13", "21-17", "5-9"]);
    /// assert!(GameType::default().ballots().is_empty());
    /// # Ok::<(), damier::Error>(())
    /// ```
    pub fn ballots(self) -> Vec<Position> {
        let mut ballots = Vec::new();
        if self != Self::draughts(&Variant::ENGLISH) {
            return ballots;
        }
        for (first_two, thirds) in ENGLISH {
            for third in thirds.split(' ') {
                let mut opening = Position::new(self);
                for text in first_two.split(' ').chain([third]) {
                    opening.play_text(text).expect("the deck's moves are legal");
                }
                ballots.push(opening);
            }
        }
        ballots
    }
}
