//! Writes a game as PDN 3.0.

use std::fmt::{self, Display, Formatter};

use super::tree::Step;
use super::{GameTree, NodeId, Note, tags};
use crate::rules::Position;

const LINE_WIDTH: usize = 79;
/// These tags come first, in this order.
const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];

fn write_tags(game: &GameTree, out: &mut Formatter) -> fmt::Result {
    let mut tags: Vec<_> = game.tags().collect();
    let rank = |name: &str| ROSTER.iter().position(|known| *known == name);
    tags.sort_by_key(|(name, _)| rank(name).unwrap_or(ROSTER.len()));
    for (name, value) in tags {
        let value = value.replace('\\', "\\\\").replace('"', "\\\"");
        writeln!(out, "[{name} \"{}\"]", value.replace(char::is_control, " "))?;
    }
    writeln!(out)
}

/// A game's body, cut where a line may break.
struct Body<'a> {
    game: &'a GameTree,
    capture_sign: String,
    words: Vec<String>,
    /// Whether the last move written is the one before the next, so that no number is due.
    is_mid_line: bool,
}

impl<'a> Body<'a> {
    fn words(game: &'a GameTree) -> Vec<String> {
        let capture_sign = tags::style(game.game_type()).capture_sign.to_string();
        let mut body = Self { game, capture_sign, words: Vec::new(), is_mid_line: false };
        // A set-up that comes first is read as the start, so the real start must go before it.
        if game.next(game.root()).is_some_and(|next| game.move_to(next).is_none()) {
            body.words.push(body.set_up(&game.position(game.root())));
        }
        body.notes(game.notes(game.root()), false);
        body.line_after(game.root(), game.first_ply());
        body.words.push("*".into());
        body.words
    }

    /// Writes what follows a node, at which `ply` plies have been played.
    fn line_after(&mut self, mut node: NodeId, mut ply: usize) {
        loop {
            let next = self.game.next(node);
            // A variation stands after the move that it replaces, if there is one.
            let replaced = next.filter(|&next| self.game.move_to(next).is_some());
            let after_move = replaced.map(|next| self.node(next, ply));
            for &first in self.game.variations(node) {
                self.bracket("(");
                let ply = self.node(first, ply);
                self.line_after(first, ply);
                self.bracket(")");
            }
            let Some(next) = next else { return };
            (node, ply) = (next, after_move.unwrap_or_else(|| self.node(next, ply)));
        }
    }

    /// Writes a node's move or set-up with its notes, and gives the ply after it.
    fn node(&mut self, node: NodeId, ply: usize) -> usize {
        let content = &self.game.nodes[node.0];
        self.notes(&content.preamble, false);
        let (word, next_ply) = match &content.step {
            Step::Move(mv) => {
                let text = self.game.move_text(*mv).replace('x', &self.capture_sign);
                (numbered(&text, ply, self.is_mid_line), ply + 1)
            }
            Step::SetUp(position) => (self.set_up(position), self.game.ply_after_set_up(node, ply)),
        };
        self.words.push(word);
        self.is_mid_line = matches!(content.step, Step::Move(_));
        self.notes(self.game.notes(node), self.is_mid_line);
        next_ply
    }

    fn set_up(&self, position: &Position) -> String {
        format!("/FEN \"{}\"/", self.game.fen_text(position))
    }

    fn notes(&mut self, notes: &[Note], follow_move: bool) {
        let is_mark = |text: &str| text.chars().all(|sign| matches!(sign, '!' | '?'));
        for (index, note) in notes.iter().enumerate() {
            match (note, self.words.last_mut()) {
                (Note::Mark(mark), Some(word)) if follow_move && index == 0 && is_mark(mark) => {
                    word.push_str(mark);
                }
                (Note::Mark(text) | Note::Comment(text), _) => {
                    self.words.extend(comment_words(text))
                }
                (Note::Glyph(number), _) => self.words.push(format!("${number}")),
            }
        }
    }

    fn bracket(&mut self, bracket: &str) {
        self.words.push(bracket.into());
        self.is_mid_line = false;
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

impl Display for GameTree {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write_tags(self, out)?;
        let mut column = 0;
        for word in Body::words(self) {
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
