//! Not built yet.

use super::Failure;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> Result<(), Failure> {
    Err("not built yet".into())
}
