//! A page to print: diagrams, and then their answers on paper of their own.

use std::io;

use super::markup::escape;
use super::{Diagram, page};
use crate::os::files::Spool;
use crate::pdn::{Element, GameTree, NodeId, Note, notes, with_number};

#[derive(Default)]
pub struct Sheet {
    page: Spool,
    answers: Spool,
    count: usize,
}

impl Sheet {
    /// `task` says what is asked in every diagram, and may be empty.
    pub fn new(title: &str, task: &str) -> io::Result<Self> {
        let mut sheet = Self::default();
        sheet.page.push(page::head(title, include_str!("sheet.css")))?;
        sheet.page.push(format!(
            "<header>\n<h1>{}</h1>\n<p class=\"soft\">{}</p>\n</header>\n<div class=\"diagrams\">\n",
            escape(title),
            escape(task),
        ))?;
        Ok(sheet)
    }

    /// Adds the `diagram` of a record at `start`. Its names and comments could give the answer away, so
    /// they stand with the moves.
    pub fn add(&mut self, record: &GameTree, start: NodeId, diagram: &Diagram) -> io::Result<()> {
        self.count += 1;
        let (number, game) = (self.count, record.game_type().to_string());
        let mover = record.naming().side_name(record.position(start).side_to_move());
        let facts = Vec::from_iter([game.as_str()].into_iter().chain(record.tag("Difficulty")));
        self.page.push(format!(
            "<figure>\n{diagram}<figcaption><b>No. {number}</b> {mover} to play \
             <span class=\"soft\">{}</span></figcaption>\n</figure>\n",
            escape(&facts.join(", ")),
        ))?;
        self.answers.push(format!(
            "<div class=\"answer\"><b>No. {number}</b>\n<p>{}</p>\n<p class=\"soft\">{}</p></div>\n",
            answer(record, start),
            escape(&source(record)),
        ))
    }

    pub fn finish(mut self) -> io::Result<Spool> {
        self.page.push("</div>\n<section class=\"answers\">\n<h1>Answers</h1>\n")?;
        self.page.push_from(self.answers.whole()?)?;
        self.page.push("</section>\n</html>\n")?;
        Ok(self.page)
    }
}

/// Where a record comes from, and the comment before its moves.
fn source(record: &GameTree) -> String {
    let parts = [record.title(), record.details(), notes::prose(record.notes(record.root()))];
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty() && part != "Untitled"))
        .join(" · ")
}

/// The moves with their variations and comments. Those of the main line after `start` are bold.
fn answer(record: &GameTree, start: NodeId) -> String {
    if record.children(record.root()).next().is_none() {
        return "The record gives no solution.".into();
    }
    let (mut words, mut depth, mut has_started) = (Vec::new(), 0, start == record.root());
    let comment = |notes: &[Note]| {
        let prose = notes::prose(notes);
        if prose.is_empty() { None } else { Some(format!("<i>{}</i>", escape(&prose))) }
    };
    for element in record.movetext() {
        match element {
            Element::Step { node, ply, is_mid_line } => {
                let (naming, notes) = (record.naming(), record.notes(node));
                let text = match record.move_to(node) {
                    Some(mv) => with_number(&naming.move_text(mv), ply, is_mid_line),
                    None => format!("[{}]", naming.fen_text(&record.position(node))),
                };
                let text = escape(&(text + notes::mark(notes).unwrap_or("")));
                let element = if depth == 0 && has_started { "b" } else { "span" };
                words.extend(comment(record.preamble(node)));
                words.push(format!("<{element} class=\"move\">{text}</{element}>"));
                words.extend(comment(notes));
                has_started |= node == start;
            }
            Element::Preamble(_) => {}
            Element::Open => {
                depth += 1;
                words.push("(".into());
            }
            Element::Close => {
                depth -= 1;
                words.push(")".into());
            }
        }
    }
    words.join(" ").replace("( <", "(<").replace("> )", ">)")
}
