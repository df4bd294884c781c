pub use crate::pdn::{GameTree, NodeId, Note, PdnError, PdnReader, record_separator};
