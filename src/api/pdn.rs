pub use crate::files::{DecodedText, Encoding, UnknownEncoding};
pub use crate::pdn::{
    Element, Filter, FilterError, GameTree, MAX_PASTE, Naming, NodeId, Note, Paste, PdnError,
    PdnErrorKind, PdnReader, Placement, PlayerName, Searchable, Skim, Summary, WantedResult, date,
    looks_pasted, notes, record_separator, result_named_by, result_text, with_number,
};
