//! Follows a client that sends the whole game again and again, by playing only what is new.

use super::Referee;
use crate::game::NotationError;

/// The text that brought a referee to its position. Every change to that referee goes through here.
#[derive(Default)]
pub struct Replay {
    fen: Option<String>,
    /// The moves as they were sent.
    text: String,
    /// Where each move ends in `text`.
    ends: Vec<usize>,
    /// How many of the moves have stood since [`Self::mark`], unless the start has changed.
    kept: Option<usize>,
    marked: usize,
}

impl Replay {
    /// Goes back to a FEN or the start, keeping the moves that `moves` begins with, and returns
    /// the rest of `moves`.
    pub fn rewind<'a>(
        &mut self,
        referee: &mut dyn Referee,
        fen: Option<&str>,
        moves: &'a str,
    ) -> Result<&'a str, NotationError> {
        if self.fen.as_deref() != fen {
            referee.set_start(fen)?;
            *self = Self { fen: fen.map(String::from), ..Self::default() };
        }
        let shared = shared_length(self.text.as_bytes(), moves.as_bytes());
        let ends_word = |end| moves.as_bytes().get(end).is_none_or(u8::is_ascii_whitespace);
        while self.ends.last().is_some_and(|&end| end > shared || !ends_word(end)) {
            self.undo(referee);
        }
        Ok(&moves[self.text.len()..])
    }

    /// Plays moves separated by blanks, up to the first that is illegal.
    pub fn play(&mut self, referee: &mut dyn Referee, moves: &str) -> Result<(), NotationError> {
        for text in moves.split_ascii_whitespace() {
            referee.play(text)?;
            if !self.text.is_empty() {
                self.text.push(' ');
            }
            self.text.push_str(text);
            self.ends.push(self.text.len());
        }
        Ok(())
    }

    pub fn undo(&mut self, referee: &mut dyn Referee) -> bool {
        self.ends.pop();
        self.text.truncate(self.ends.last().copied().unwrap_or(0));
        self.kept = self.kept.map(|kept| kept.min(self.ends.len()));
        referee.undo()
    }

    /// Remembers the game as it stands, for [`Self::has_gone_on`].
    pub fn mark(&mut self) {
        self.marked = self.ends.len();
        self.kept = Some(self.marked);
    }

    /// Whether this is the marked game, some moves later.
    pub fn has_gone_on(&self) -> bool {
        self.kept == Some(self.marked) && self.ends.len() > self.marked
    }
}

/// The length of the common prefix. Whole blocks are compared first, which is far faster.
fn shared_length(left: &[u8], right: &[u8]) -> usize {
    const BLOCK: usize = 64;
    let blocks = left.chunks_exact(BLOCK).zip(right.chunks_exact(BLOCK));
    let start = BLOCK * blocks.take_while(|(left, right)| left == right).count();
    start + left[start..].iter().zip(&right[start..]).take_while(|(a, b)| a == b).count()
}
