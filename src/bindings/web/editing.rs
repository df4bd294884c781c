//! Moving about in the game that is studied, and changing it.

use damier::Board;
use serde::Deserialize;

use crate::{Result, record};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Step {
    Node(usize),
    /// To the position after so many moves of the main line.
    Ply(usize),
    Start,
    Back,
    Forward,
    End,
    Up,
    Down,
    Mistake,
}

impl Step {
    pub fn apply(self, board: &mut Board) -> Result<()> {
        match self {
            Self::Node(index) => board.go_to(record::node_at(board.game(), index)?),
            Self::Ply(ply) => {
                let line = record::main_line(board.game());
                board.go_to(line[ply.min(line.len() - 1)]);
            }
            Self::Start => board.go_to_start(),
            Self::Back => _ = board.back(),
            Self::Forward => _ = board.forward(),
            Self::End => board.go_to_end(),
            Self::Up => board.switch_variation(false)?,
            Self::Down => board.switch_variation(true)?,
            Self::Mistake => {
                board.go_to(board.next_mistake().ok_or("no move is marked as a mistake")?);
            }
        }
        Ok(())
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    Line(Vec<String>),
    Promote,
    Delete,
    Undo,
    Mark(Option<String>),
    Comment(String),
    Tags(Vec<(String, String)>),
    /// Takes a review's notes, if the game is still the one that they were added to.
    Annotate {
        old: String,
        new: String,
    },
}

impl Edit {
    pub fn apply(self, board: &mut Board) -> Result<()> {
        match self {
            Self::Line(texts) => match record::parse_line(board.position(), &texts)?[..] {
                [mv] => board.play(mv)?,
                ref line => board.play_line(line)?,
            },
            Self::Promote => board.promote()?,
            Self::Delete => board.delete()?,
            Self::Undo => board.undo()?,
            Self::Mark(mark) => board.set_mark(mark.as_deref())?,
            Self::Comment(words) => board.set_comment(words.trim())?,
            Self::Tags(tags) => {
                // They are one edit, so that a bad value changes nothing.
                let mut draft = Board::new(board.game().clone());
                tags.iter().try_for_each(|(name, value)| draft.set_tag(name, value.trim()))?;
                board.edit(|game, node| {
                    *game = draft.game().clone();
                    node
                })?;
            }
            Self::Annotate { old, new } => {
                if board.game().to_string() != old {
                    return Err("the game changed just as its review ended: review it again".into());
                }
                let annotated = record::read(&new)?;
                board.edit(|game, node| {
                    let ply = record::main_ply(game, node);
                    *game = annotated;
                    record::main_line(game).get(ply).copied().unwrap_or(game.root())
                })?;
            }
        }
        Ok(())
    }
}
