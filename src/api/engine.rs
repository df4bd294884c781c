pub use crate::engine::{BestMove, Engine, Limits, Line, Report, Stop};
pub use crate::error::Error;
