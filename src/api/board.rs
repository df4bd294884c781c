pub use crate::analysis::board::{
    Answer, Attempt, Board, BoardError, Change, Collection, Continuation, DrawAnswer, EndReason,
    Entry, Highlight, LiveGame, Match, MovePicker, MoveSquares, Movers, Openings, Outcome,
    PasteOutcome, Pick, PlayedMove, PositionEditor, ReadOptions, TimeControl, table_words,
};
