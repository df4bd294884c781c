//! Writes a game as PDN 3.0.

use std::fmt::{self, Display, Formatter};

use super::{Element, GameTree, NodeId, Note, tags, with_number};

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
}

impl<'a> Body<'a> {
    fn words(game: &'a GameTree) -> Vec<String> {
        let capture_sign = tags::style(game.game_type()).capture_sign.to_string();
        let mut body = Self { game, capture_sign, words: Vec::new() };
        // A set-up that comes first is read as the start, so the real start must go before it.
        if game.next(game.root()).is_some_and(|next| game.move_to(next).is_none()) {
            body.words.push(body.set_up(game.root()));
        }
        let (mut depth, mut follows_variation) = (0, false);
        for element in game.movetext() {
            match element {
                Element::Step { node, ply, is_mid_line } => {
                    body.step(node, ply, is_mid_line || depth == 0 && follows_variation);
                    follows_variation = false;
                }
                Element::Preamble(notes) => body.notes(notes, false),
                Element::Open => {
                    depth += 1;
                    body.words.push("(".into());
                }
                Element::Close => {
                    (depth, follows_variation) = (depth - 1, true);
                    body.words.push(")".into());
                }
            }
        }
        body.words.push("*".into());
        body.words
    }

    /// The main line repeats no number after a comment or a variation: pydraughts then drops moves.
    fn step(&mut self, node: NodeId, ply: usize, is_mid_line: bool) {
        let mv = self.game.move_to(node);
        let text = mv.map(|mv| self.game.naming().move_text(mv).replace('x', &self.capture_sign));
        self.words.push(match text {
            Some(text) => with_number(&text, ply, is_mid_line),
            None => self.set_up(node),
        });
        self.notes(self.game.notes(node), mv.is_some());
    }

    fn set_up(&self, node: NodeId) -> String {
        format!("/FEN \"{}\"/", self.game.naming().fen_text(&self.game.position(node)))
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
