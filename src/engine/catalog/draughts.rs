//! Draughts and its variants.

use super::Found;

pub fn names() -> impl Iterator<Item = &'static str> {
    std::iter::empty()
}

pub fn find(_name: &str) -> Found {
    None
}
