//! `damier tables`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::value_parser;
use indicatif::DecimalBytes;

use super::{all_cores, bad_usage, draughts_variant, say};
use crate::arena::shard::Shard;
use crate::error::remark;
use crate::files::{FileFault, tables_folder};
use crate::games::draughts::Variant;
use crate::games::draughts::endgame::{
    self, MAX_PIECES, Material, Table, TableCost, Tables, file_name,
};
use crate::os::files::{Output, OutputKind};
use crate::os::progress;
use crate::solver::tablegen::{self, Build, Settings, TableError};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Solve all endings with few pieces. A build that was interrupted goes on where it stopped
    Build {
        #[command(flatten)]
        common: Common,
        /// The most pieces on the board
        #[arg(long, value_name = "N", value_parser = piece_count())]
        pieces: u8,
        /// Work as the I-th of N builds that share the folder. Each ends when all the tables are there
        #[arg(long, value_name = "I/N", default_value = "1/1")]
        shard: Shard,
        /// Only say what disk, memory and time the build needs
        #[arg(long)]
        dry_run: bool,
        /// Also put the tables, and those of related games in the folder, into one file to embed
        #[arg(long, value_name = "FILE")]
        bundle: Option<PathBuf>,
        /// Let --bundle replace a file that holds anything else
        #[arg(long, requires = "bundle")]
        force: bool,
    },
    /// Check every position of the folder's and the built-in tables against its successors
    Verify {
        #[command(flatten)]
        common: Common,
        /// The most pieces on the board [default: as in the largest table]
        #[arg(long, value_name = "N", value_parser = piece_count())]
        pieces: Option<u8>,
        /// Check only so many positions of each table, drawn at random, and all the checksums
        #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
        sample: Option<u64>,
    },
}

#[derive(clap::Args)]
struct Common {
    /// The draughts variant
    #[arg(long, default_value = "international", value_parser = variant_with_tables)]
    game: &'static Variant,
    /// The folder of the tables [default: "tables" in the data folder, where the engine looks]
    #[arg(long)]
    folder: Option<PathBuf>,
    /// Threads to work with [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Common {
    fn folder(&self) -> Result<PathBuf> {
        let folder = self.folder.clone().or_else(tables_folder);
        folder.ok_or_else(|| bad_usage("there is no data folder: give --folder"))
    }

    fn threads(&self) -> usize {
        self.threads.map_or_else(all_cores, usize::from)
    }
}

fn piece_count() -> clap::builder::RangedI64ValueParser<u8> {
    value_parser!(u8).range(2..=i64::from(MAX_PIECES))
}

fn variant_with_tables(name: &str) -> Result<&'static Variant, String> {
    let variant = draughts_variant(name).ok().filter(|variant| endgame::has_tables(variant));
    variant.ok_or_else(|| {
        let variants = Variant::ALL.into_iter().filter(|variant| endgame::has_tables(variant));
        let names: Vec<_> = variants.map(|variant| variant.name).collect();
        format!("the games with tables are {}", names.join(", "))
    })
}

pub fn run(arguments: Arguments) -> Result<()> {
    match arguments.command {
        Command::Build { common, pieces, shard, dry_run, bundle, force } => {
            let kind = OutputKind::binary(endgame::BUNDLE_FILE);
            let bundle = bundle.map(|path| Output::claim(&path, kind, force)).transpose()?;
            build(&common, pieces, shard, dry_run, bundle)
        }
        Command::Verify { common, pieces, sample } => verify(&common, pieces, sample),
    }
}

fn build(
    common: &Common,
    pieces: u8,
    shard: Shard,
    is_dry_run: bool,
    bundle: Option<Output>,
) -> Result<()> {
    let (game, folder) = (common.game, common.folder()?);
    let materials = Material::up_to(game, pieces);
    let build =
        Build::plan(game, pieces, &folder, Settings { shard, ..Settings::new(common.threads()) });
    for rejected in &build.rejected {
        remark(format!("warning: to be built again: {rejected}"));
    }
    let (left, all, cost) = (build.tables_left(), materials.len(), build.cost());
    let (disk, memory) = (DecimalBytes(cost.disk_bytes), DecimalBytes(build.memory_bytes()));
    say(format_args!("{left} of {all} tables to build in {}", folder.display()));
    say(format_args!("needs about {disk} of disk and {memory} of memory"));
    say(format_args!("takes about {} on one core", cost.time_in_words()));
    if is_dry_run {
        return Ok(());
    }
    let bar = progress::bar(build.steps());
    let built = build.run(&bar);
    bar.finish_and_clear();
    if let Err(TableError::File(error)) = &built {
        let advice = match error.fault {
            FileFault::Unwritable(_) => "the same command goes on from there",
            _ => "a build without --shard replaces any damaged file, and goes on from there",
        };
        bail!("{error}\nWhat was finished is kept: {advice}");
    }
    built?;
    if let Some(mut bundle) = bundle {
        bundle.write(&bundle_of_family(game, pieces, &folder)?)?;
    }
    let files = materials.iter().filter_map(|&it| folder.join(file_name(game, it)).metadata().ok());
    let bytes: u64 = files.map(|file| file.len()).sum();
    say(format_args!("tables {all} built {left} bytes {bytes}"));
    Ok(())
}

fn bundle_of_family(game: &Variant, pieces: u8, folder: &Path) -> Result<Vec<u8>> {
    let mut tables = Vec::new();
    for material in Material::up_to(game, pieces) {
        for variant in endgame::sharing_bundle(game) {
            let table = Table::open(&folder.join(file_name(variant, material)), variant, material);
            let table = table.ok().filter(|table| !table.is_outdated() && table.check().is_ok());
            tables.extend(table.map(|table| (variant, table)));
        }
    }
    let bundle = endgame::bundle(tables.iter().map(|(variant, table)| (*variant, table)));
    bundle.context("tables that are cut into slices are too large for a bundle")
}

fn verify(common: &Common, pieces: Option<u8>, sample: Option<u64>) -> Result<()> {
    let folder = common.folder()?;
    if common.folder.is_some() && !folder.is_dir() {
        bail!("{}: it is not a folder", folder.display());
    }
    let mut tables = Tables::built_in(common.game);
    let errors = Vec::from_iter(tables.load_folder(&folder).iter().map(ToString::to_string));
    if !errors.is_empty() {
        bail!(errors.join("\nerror: "));
    }
    let pieces = pieces.unwrap_or(tables.most_pieces());
    if tables.is_outdated(pieces.into()) {
        let (game, cost) = (common.game.name, TableCost::up_to(common.game, pieces));
        remark(format!(
            "warning: some tables were solved under other draw rules, so their wins are not \
             believed: `damier tables build --game {game} --pieces {pieces}` renews them, in \
             about {cost} on one core"
        ));
    }
    let bar = progress::bar(0);
    let positions = tablegen::verify(&tables, pieces, sample, common.threads(), &bar);
    bar.finish_and_clear();
    let (count, positions) = (Material::up_to(common.game, pieces).len(), positions?);
    Ok(writeln!(std::io::stdout(), "tables {count} positions {positions} verified")?)
}
