//! Not built yet.

use super::Found;

pub const NAMES: &[&str] = &[];

pub fn find(_name: &str) -> Found {
    None
}
