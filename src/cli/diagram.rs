//! `damier diagram`: draws one position as SVG.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_a, is_not, tag, tag_no_case};
use nom::character::complete::u32 as number;
use nom::combinator::{all_consuming, opt, value};
use nom::multi::separated_list1;

use super::bad_usage;
use super::review::{check_distinct, check_extension};
use crate::analysis::{Diagram, Palette};
use crate::error::remark;
use crate::files::Encoding;
use crate::os::files::{self, Output, OutputKind};
use crate::pdn::{GameTree, Naming, NodeId, PdnError, PdnReader, with_number};
use crate::position::GameType;
use crate::text::{excerpt, printable_path};
use crate::types::Square;

const DIAGRAM: OutputKind = OutputKind::markup("diagram");

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").args(["file", "fen"]).required(true))]
pub struct Arguments {
    /// A PDN file that holds the position
    file: Option<PathBuf>,
    /// The position itself, or startpos
    #[arg(long)]
    fen: Option<String>,
    /// The record of the file, counting from 1
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "fen",
        value_parser = clap::value_parser!(u32).range(1..))]
    record: u32,
    /// After this move: 12 for the first player's, 12... for the reply, 0 for the start, or end
    /// [default: the record's own diagram, or else the end]
    #[arg(long = "move", value_name = "N", conflicts_with = "fen", value_parser = moment)]
    moment: Option<Moment>,
    /// The game [default: international, or what the file says]
    #[arg(long)]
    game: Option<GameType>,
    /// The file's encoding, such as windows-1250 or koi8-r [default: guessed]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
    /// The text under the board, or "" for none [default: the last move, and who is to play]
    #[arg(long, value_name = "TEXT")]
    caption: Option<String>,
    /// An arrow through squares, such as 32-28 or 27x18x9, or a ring on one; may be repeated
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    arrow: Vec<String>,
    #[command(flatten)]
    style: Style,
    /// The picture's width in pixels
    #[arg(long, value_name = "N", default_value_t = 400,
        value_parser = clap::value_parser!(u32).range(16..=10_000))]
    width: u32,
    /// Where to write the SVG
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace a file that is not Damier's own unchanged diagram
    #[arg(long)]
    force: bool,
}

/// How the boards of a diagram or a sheet look.
#[derive(clap::Args)]
pub struct Style {
    /// The colours [default: colour for a diagram, print for a sheet]
    #[arg(long)]
    palette: Option<PaletteName>,
    /// The side at the bottom of the board
    #[arg(long, value_name = "SIDE", default_value = "white", ignore_case = true)]
    bottom: Bottom,
    /// Leave out the squares' numbers or names
    #[arg(long)]
    no_numbers: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PaletteName {
    #[value(alias = "color")]
    Colour,
    Print,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Bottom {
    White,
    Black,
    Mover,
}

impl Style {
    /// The diagram of a node, in the palette `default` unless another was asked for.
    pub fn diagram(&self, game: &GameTree, node: NodeId, default: Palette) -> Diagram {
        let palette = match self.palette {
            Some(PaletteName::Colour) => Palette::Colour,
            Some(PaletteName::Print) => Palette::Print,
            None => default,
        };
        let bottom = match self.bottom {
            Bottom::White => game.naming().white(),
            Bottom::Black => !game.naming().white(),
            Bottom::Mover => game.position(node).side_to_move(),
        };
        Diagram::of_node(game, node).palette(palette).bottom(bottom).square_names(!self.no_numbers)
    }
}

/// A place in a game's main line.
#[derive(Clone, Copy)]
enum Moment {
    Start,
    /// After the move that follows so many plies, as the move numbers count them.
    After(u64),
    End,
}

fn moment(text: &str) -> Result<Moment, &'static str> {
    let dots = alt((value(1, tag::<_, _, ()>("...")), value(0, tag("."))));
    let numbered = (number, opt(dots)).map(|(number, reply)| match number {
        0 => Moment::Start,
        _ => Moment::After(2 * u64::from(number - 1) + reply.unwrap_or(0)),
    });
    let parsed = all_consuming(alt((numbered, value(Moment::End, tag_no_case("end"))))).parse(text);
    parsed.map(|(_, moment)| moment).map_err(|_| "a move is named as in 12, 12..., 0 or end")
}

pub fn run(arguments: Arguments) -> Result<()> {
    check_extension(&arguments.out, "a diagram is SVG")?;
    check_distinct(&arguments.out, None, arguments.file.as_slice())?;
    let game = match &arguments.file {
        Some(path) => arguments.read_record(path)?,
        None => {
            let game = arguments.game.unwrap_or_default();
            GameTree::new(&super::position(game, arguments.fen.as_deref())?)
        }
    };
    let default = if game.has_set_up() { Moment::Start } else { Moment::End };
    let node = find_node(&game, arguments.moment.unwrap_or(default))?;

    let caption = arguments.caption.unwrap_or_else(|| default_caption(&game, node));
    let mut diagram = arguments.style.diagram(&game, node, Palette::Colour);
    diagram = diagram.caption(&caption).width(arguments.width);
    if let Some(last) = game.move_to(node) {
        diagram = diagram.highlight(&last.path());
    }
    for text in &arguments.arrow {
        diagram = diagram.arrow(&squares(game.naming(), text)?);
    }
    let mut out = Output::claim(&arguments.out, DIAGRAM, arguments.force)?;
    out.write(diagram.to_string().as_bytes())?;
    files::say(format_args!("wrote {}", printable_path(out.path())));
    Ok(())
}

impl Arguments {
    fn read_record(&self, path: &Path) -> Result<GameTree> {
        let file = printable_path(path);
        let reader = PdnReader::open(path, self.encoding);
        let reader = reader.with_context(|| format!("cannot read {file}"))?.salvaging();
        let mut reader = self.game.into_iter().fold(reader, PdnReader::only);
        let missing = || anyhow!("{file} has no record {}", self.record);
        for _ in 1..self.record {
            let _ = reader.skim(|_| ()).ok_or_else(missing)?;
            reader.forget_record_warnings();
        }
        let record = reader.next().ok_or_else(missing)?;
        for PdnError { line, cause, .. } in reader.take_warnings() {
            remark(format!("{file}:{line}: warning: {cause}"));
        }
        record.map_err(|PdnError { line, cause, .. }| anyhow!("{file}:{line}: {cause}"))
    }
}

fn find_node(game: &GameTree, moment: Moment) -> Result<NodeId> {
    let wanted = match moment {
        Moment::Start => return Ok(game.root()),
        Moment::End => return Ok(game.last_node()),
        Moment::After(ply) => ply,
    };
    let moves = Vec::from_iter((game.first_ply() as u64..).zip(game.main_line()));
    if let Some(&(_, (node, _))) = moves.iter().find(|&&(ply, _)| ply == wanted) {
        return Ok(node);
    }
    let name = |ply: u64| format!("{}{}", ply / 2 + 1, if ply % 2 == 1 { "..." } else { "" });
    match moves.first().zip(moves.last()) {
        Some((first, last)) => {
            bail!(
                "the record has no move {}: its moves are {} to {}",
                name(wanted),
                name(first.0),
                name(last.0)
            )
        }
        None => bail!("the record has no move {}: it has no moves", name(wanted)),
    }
}

fn default_caption(game: &GameTree, node: NodeId) -> String {
    let (naming, position) = (game.naming(), game.position(node));
    let state = match position.ending().map(|ending| ending.result().winner()) {
        None => format!("{} to play", naming.side_name(position.side_to_move())),
        Some(Some(winner)) => format!("{} has won", naming.side_name(winner)),
        Some(None) => "Drawn".into(),
    };
    match game.move_to(node) {
        Some(mv) => {
            let last = with_number(&naming.move_text(mv), game.ply_at(node) - 1, false);
            format!("After {last}. {state}")
        }
        None => state,
    }
}

/// The squares of an `--arrow`, which need not be a legal move.
fn squares(naming: Naming, text: &str) -> Result<Vec<Square>> {
    const SEPARATORS: &str = "-xX: ";
    let refuse = |cause: String| bad_usage(format!("bad arrow \"{}\": {cause}", excerpt(text)));
    let mut names =
        all_consuming(separated_list1(is_a::<_, _, ()>(SEPARATORS), is_not(SEPARATORS)));
    let (_, names) =
        names.parse(text.trim()).map_err(|_| refuse("join its squares with -".into()))?;
    let square = |name: &str| {
        let square = naming.square_named(name.trim_start_matches('0'));
        square.ok_or_else(|| refuse(format!("{} has no square {}", naming.game, excerpt(name))))
    };
    names.into_iter().map(square).collect()
}
