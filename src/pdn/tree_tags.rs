//! A game's tags: its players, its event and its result.

use super::score::{self, ORIGINAL_RESULT, Score};
use super::{GameTree, tags};
use crate::types::{GameResult, Side};

/// The tags that follow from a game's start.
const FIXED_TAGS: [&str; 3] = ["GameType", "Variant", "FEN"];

impl GameTree {
    /// Every tag's name and value.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of a tag, whose name may be in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Adds or replaces a tag, whose value may be any text. Its name keeps only letters, digits and
    /// `_`. `GameType`, `Variant` and `FEN` follow from the start, and are left as they are.
    /// `Result` takes the game's own form, and a value that says more goes to `OriginalResult`.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        let name = name.trim_start_matches(|letter: char| !letter.is_ascii_alphabetic());
        let mut name = name.replace(|sign: char| !sign.is_ascii_alphanumeric() && sign != '_', "");
        let is_named = |known: &str| known.eq_ignore_ascii_case(&name);
        if name.is_empty() || FIXED_TAGS.into_iter().any(is_named) {
            return;
        }
        let mut value = value;
        if is_named("Result") {
            if tags::is_known(value) && !score::is_plain(value) {
                self.set_tag(ORIGINAL_RESULT, value);
            }
            value = Score::of(value).map_or("*", |score| score.text(self.game_type()));
        }
        match self.tags.iter_mut().find(|(known, _)| is_named(known)) {
            Some((_, old)) => *old = value.into(),
            None => {
                name[..1].make_ascii_uppercase();
                self.tags.push((name, value.into()));
            }
        }
    }

    /// The tag `White` or `Black`, whichever `side` plays in this game, or else `P1` or `P2`.
    pub fn player(&self, side: Side) -> Option<&str> {
        tags::of_player(self.naming(), side).into_iter().find_map(|name| self.tag(name))
    }

    /// Sets the tag `White` or `Black`.
    pub fn set_player(&mut self, side: Side, name: &str) {
        self.set_tag(tags::of_player(self.naming(), side)[0], name);
    }

    /// What the tag `Result` says.
    pub fn result(&self) -> Option<GameResult> {
        self.tag("Result").and_then(score::result_named_by)
    }

    /// Sets that tag, in the points that are usual in this game.
    pub fn set_result(&mut self, result: Option<GameResult>) {
        self.set_tag("Result", score::result_text(self.game_type(), result));
    }

    /// Takes out a tag, unless it is one of those that follow from the start.
    pub fn remove_tag(&mut self, name: &str) {
        if !FIXED_TAGS.iter().any(|fixed| fixed.eq_ignore_ascii_case(name)) {
            self.tags.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
        }
    }

    /// A player's name, or else the name of the side.
    pub fn name(&self, side: Side) -> &str {
        self.player(side)
            .filter(|name| tags::is_known(name))
            .unwrap_or(self.naming().side_name(side))
    }

    /// The players, or the event where they have no names.
    pub fn title(&self) -> String {
        let players = Side::BOTH.map(|side| self.player(side));
        tags::title(players, self.tag("Event"))
    }

    /// What else is known of the event and the result.
    pub fn details(&self) -> String {
        let title = self.title();
        let values = ["Event", "Date", "Result"].into_iter().filter_map(|name| self.tag(name));
        Vec::from_iter(values.filter(|value| tags::is_known(value) && value.trim() != title))
            .join(", ")
    }
}
