//! Not built yet.

use super::Failure;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> Result<(), Failure> {
    Err("not built yet".into())
}

#[derive(clap::Args)]
pub struct HubArguments {}

pub fn run_hub(_: HubArguments) -> Result<(), Failure> {
    Err("not built yet".into())
}
