//! What `analyse` and `puzzles` share: their engines, and their two outputs.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{all_cores, bad_usage, say};
use crate::analysis::page::WEB_PAGE;
use crate::cli::batch::{Batch, Crew, Examine};
use crate::engine::{Limits, Stop};
use crate::files::FileKind;
use crate::os::files::{self, Spool};
use crate::os::interrupt::{self, Catch};
use crate::position::GameType;

#[derive(clap::Args)]
pub struct Engines {
    /// The cores to use [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// An option of the engine, such as Hash=256; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,
}

impl Engines {
    pub fn check(&self) -> Result<()> {
        super::engine(GameType::default(), &self.option).map(drop)
    }

    /// Runs a batch until it is done, or until a signal asks for the end.
    pub fn run<T: Send>(
        &self,
        batch: Batch,
        limits: Limits,
        examine: Examine<T>,
        take: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let stop = Stop::default();
        let crew = Crew {
            cores: self.threads.map_or_else(all_cores, usize::from),
            new_engine: &|| super::engine(GameType::default(), &self.option),
            limits: limits.until(&stop),
        };
        interrupt::on(Catch::AnyEnding, move || stop.stop());
        batch.run(&crew, examine, take)
    }
}

/// Refuses now what would fail, or do harm, after minutes of work.
pub fn check_outputs(
    inputs: &[PathBuf],
    out: (&Path, FileKind),
    html: Option<&Path>,
) -> Result<()> {
    let mut taken = Vec::from_iter(inputs.iter().map(|input| (input.as_path(), "the input")));
    for (path, kind) in std::iter::once(out).chain(html.zip(Some(WEB_PAGE))) {
        if let Some((_, role)) = taken.iter().find(|(other, _)| files::is_same_file(other, path)) {
            return Err(bad_usage(format!("{} is {role}: choose another name", path.display())));
        }
        files::check_output(path, kind)?;
        taken.push((path, "the PDN output"));
    }
    Ok(())
}

pub fn save(mut text: Spool, path: &Path) -> Result<()> {
    text.save(path)?;
    say(format_args!("wrote {}", path.display()));
    Ok(())
}
