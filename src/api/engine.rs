pub use crate::engine::{
    BackgroundEngine, Bench, BestMove, BookMove, Engine, EvalSource, Forecast, Job, Limits, Line,
    OptionInfo, OptionType, Options, Report, Stop, Strategy, TablePath,
};
pub use crate::error::{DataFault, Error, OptionFault};
pub use crate::protocol::{SessionHost, TextSession};
