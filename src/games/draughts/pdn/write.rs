//! A game as text, and how to write it as PDN 3.0.

use std::fmt::{self, Display, Formatter};

use super::game_type;
use crate::game::{Outcome, Side};

const LINE_WIDTH: usize = 79;
/// These tags come first, in this order.
const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];

/// One element of a game's body. Variations are bracketed, not nested, so nothing recurses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// A move as the engine writes it.
    Move(String),
    /// A mark on the move before, such as `!?`.
    Strength(String),
    /// A numeric annotation glyph, `$n`.
    Glyph(u32),
    Comment(String),
    /// Starts an alternative to the move before.
    Open,
    Close,
    /// Replaces the position, and tells who moves in the new one.
    SetUp(String, Side),
}

/// A game of any kind with its tags, comments and variations. `Display` writes it as PDN 3.0,
/// ending in a blank line, so that games can follow one another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PdnGame {
    game: String,
    first_mover: Side,
    tags: Vec<(String, String)>,
    pub items: Vec<Item>,
}

impl PdnGame {
    /// A game without moves. `set_up` is the FEN and its mover, unless the start is the usual one.
    pub fn new(game: &str, set_up: Option<(&str, Side)>) -> Self {
        let first_mover = set_up.map_or(Side::First, |(_, mover)| mover);
        let mut new = Self { game: game.into(), first_mover, tags: Vec::new(), items: Vec::new() };
        new.set_result(None);
        match game_type::style(game).game_type {
            Some(number) => new.set_tag("GameType", &number.to_string()),
            None => new.set_tag("Variant", game),
        }
        if let Some((fen, _)) = set_up {
            new.set_tag("FEN", fen);
        }
        new
    }

    /// The game's name, as in the `Game` option.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// Who plays the first of these moves.
    pub fn first_mover(&self) -> Side {
        self.first_mover
    }

    /// The starting position, unless it is the usual one.
    pub fn fen(&self) -> Option<&str> {
        self.tag("FEN")
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// Adds or replaces a tag. The name must be a word; the value may be any text.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.into(),
            None => {
                let (initial, rest) = name.split_at_checked(1).unwrap_or(("", name));
                self.tags.push((initial.to_uppercase() + rest, value.into()));
            }
        }
    }

    pub fn player(&self, side: Side) -> Option<&str> {
        self.tag(game_type::player_tags(&self.game)[side.index()])
    }

    /// Sets `White` or `Black`, whichever `side` plays in this game.
    pub fn set_player(&mut self, side: Side, name: &str) {
        self.set_tag(game_type::player_tags(&self.game)[side.index()], name);
    }

    pub fn set_result(&mut self, outcome: Option<Outcome>) {
        self.set_tag("Result", game_type::result_text(&self.game, outcome));
    }

    pub fn push_move(&mut self, text: &str) {
        self.items.push(Item::Move(text.into()));
    }

    pub fn push_comment(&mut self, text: &str) {
        self.items.push(Item::Comment(text.into()));
    }

    /// The moves of the main line, up to any set-up within it, each with its index in `items`.
    pub fn main_line(&self) -> Vec<(usize, &str)> {
        let mut moves = Vec::new();
        let mut depth = 0_usize;
        for (index, item) in self.items.iter().enumerate() {
            match item {
                Item::Open => depth += 1,
                Item::Close => depth = depth.saturating_sub(1),
                Item::Move(text) if depth == 0 => moves.push((index, text.as_str())),
                Item::SetUp(..) if depth == 0 => break,
                _ => {}
            }
        }
        moves
    }

    fn write_tags(&self, out: &mut Formatter) -> fmt::Result {
        let mut tags: Vec<_> = self.tags.iter().collect();
        let rank = |name: &str| ROSTER.iter().position(|known| *known == name);
        tags.sort_by_key(|(name, _)| rank(name).unwrap_or(ROSTER.len()));
        for (name, value) in tags {
            let value = value.replace('\\', "\\\\").replace('"', "\\\"");
            writeln!(out, "[{name} \"{}\"]", value.replace(char::is_control, " "))?;
        }
        writeln!(out)
    }

    /// The body, cut where a line may break.
    fn words(&self) -> Vec<String> {
        let mut words: Vec<String> = Vec::new();
        let mut ply = self.first_mover.index();
        let capture_sign = game_type::style(&self.game).capture_sign.to_string();
        let mut outer_plies = Vec::new();
        let (mut follows_move, mut is_mid_line) = (false, false);
        for item in &self.items {
            match item {
                Item::Move(text) => {
                    words.push(numbered(&text.replace('x', &capture_sign), ply, is_mid_line));
                    ply += 1;
                }
                Item::Strength(mark) => match words.last_mut() {
                    Some(word) if follows_move => word.push_str(mark),
                    _ => words.extend(comment_words(mark)),
                },
                Item::Glyph(number) => words.push(format!("${number}")),
                Item::Comment(text) => words.extend(comment_words(text)),
                Item::Open => {
                    words.push("(".into());
                    outer_plies.push(ply);
                    ply = ply.saturating_sub(1);
                }
                Item::Close => {
                    words.push(")".into());
                    ply = outer_plies.pop().unwrap_or(ply);
                }
                Item::SetUp(fen, mover) => {
                    words.push(format!("/FEN \"{fen}\"/"));
                    ply += (ply + mover.index()) % 2;
                }
            }
            follows_move = matches!(item, Item::Move(_));
            let leaves_line = matches!(item, Item::Open | Item::Close | Item::SetUp(..));
            is_mid_line = (is_mid_line || follows_move) && !leaves_line;
        }
        words.push("*".into());
        words
    }
}

/// The number is not repeated after a mere comment: pydraughts misreads that.
fn numbered(text: &str, ply: usize, is_mid_line: bool) -> String {
    match (ply % 2, is_mid_line) {
        (0, _) => format!("{}. {text}", ply / 2 + 1),
        (_, false) => format!("{}... {text}", ply / 2 + 1),
        (_, true) => text.into(),
    }
}

/// PDN cannot escape a brace within a comment, so braces become parentheses.
fn comment_words(text: &str) -> Vec<String> {
    let text = text.replace('{', "(").replace('}', ")").replace(char::is_control, " ");
    let text = format!("{{{}}}", text.trim());
    let mut words: Vec<String> = Vec::new();
    let mut in_command = false;
    for word in text.split_whitespace() {
        match words.last_mut() {
            // At the start of a line these would pass for a tag or a line comment.
            Some(last) if in_command || word.starts_with(['[', '%']) => {
                last.push(' ');
                last.push_str(word);
            }
            _ => words.push(word.into()),
        }
        in_command = (in_command || word.contains("[%")) && !word.ends_with(']');
    }
    words
}

impl Display for PdnGame {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.write_tags(out)?;
        let mut column = 0;
        for word in self.words() {
            let width = word.chars().count();
            if column > 0 {
                let fits = column + 1 + width <= LINE_WIDTH;
                out.write_str(if fits { " " } else { "\n" })?;
                column = if fits { column + 1 } else { 0 };
            }
            out.write_str(&word)?;
            column += width;
        }
        out.write_str("\n\n")
    }
}
