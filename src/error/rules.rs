//! What the rules can find wrong with a board, a position or a move.

/// Why a family of games has no such board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SizeFault(String);

impl<T: Into<String>> From<T> for SizeFault {
    fn from(reason: T) -> Self {
        Self(reason.into())
    }
}

/// Why a FEN or a list of pieces is no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FenFault(String);

impl<T: Into<String>> From<T> for FenFault {
    fn from(reason: T) -> Self {
        Self(reason.into())
    }
}

/// Why a move cannot be read or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MoveFault(String);

impl<T: Into<String>> From<T> for MoveFault {
    fn from(reason: T) -> Self {
        Self(reason.into())
    }
}
