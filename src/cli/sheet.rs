//! `damier sheet`: prints the diagrams of PDN files, with their solutions apart.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::diagram::Style;
use super::games::Selection;
use super::review::{check_distinct, check_extension, write};
use crate::analysis::Palette;
use crate::analysis::board::{Attempt, Board};
use crate::analysis::sheet::Sheet;
use crate::error::remark;
use crate::os::files::{self, Output, OutputKind};
use crate::pdn::GameTree;
use crate::position::Position;

pub const SHEET: OutputKind = OutputKind::markup("sheet");

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write the sheet, as a web page
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace a file that is not Damier's own unchanged sheet
    #[arg(long)]
    force: bool,
    /// The heading [default: the first file's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    games: Selection,
}

pub fn run(Arguments { out, force, title, style, games }: Arguments) -> Result<()> {
    check_extension(&out, "a sheet is HTML, which a browser can print or save as PDF")?;
    check_distinct(&out, None, &games.files)?;
    let out = Output::claim(&out, SHEET, force)?;
    let mut sheet = Sheet::new(&title.unwrap_or_else(|| games.title()), "")?;
    let (mut diagrams, mut left_out) = (0, 0);
    let reading = games.for_each(|record| {
        let record = record.into_game();
        if !has_diagram(&record) {
            left_out += 1;
            return Ok(());
        }
        diagrams += 1;
        let start = Attempt::start(&mut Board::new(record.clone())).start_node();
        Ok(sheet.add(&record, start, &style.diagram(&record, start, Palette::Print))?)
    })?;
    if diagrams == 0 {
        bail!("no record starts from a diagram: `damier puzzles` finds exercises in whole games");
    } else if left_out > 0 {
        remark(format!("warning: left out {left_out} of the records, which start from no diagram"));
    }
    write(out, sheet.finish()?)?;
    files::say(format_args!("diagrams {diagrams}"));
    reading
}

/// Some programs give even the usual start as a FEN.
fn has_diagram(record: &GameTree) -> bool {
    record.position(record.root()).fen() != Position::new(record.game_type()).fen()
}
