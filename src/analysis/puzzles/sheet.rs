//! A page to print: the diagrams, and then the answers on paper of their own.

use std::io;

use super::Exercise;
use crate::analysis::page::{self, escape};
use crate::engine::NAME;
use crate::os::files::Spool;

pub struct Sheet {
    page: Spool,
    answers: Spool,
    count: usize,
}

impl Sheet {
    pub fn new(source: &str) -> io::Result<Self> {
        let (mut page, answers, count): (Spool, _, _) = Default::default();
        let title = format!("Puzzles from {source}");
        page.push(page::head(&title, include_str!("sheet.css")))?;
        page.push(format!(
            "<h1>{}</h1>\n<p class=\"soft\">In each, exactly one move wins.</p>\n<div class=\"puzzles\">\n",
            escape(&title)
        ))?;
        Ok(Self { page, answers, count })
    }

    pub fn add(&mut self, Exercise { record, puzzle }: &Exercise) -> io::Result<()> {
        self.count += 1;
        let (number, naming) = (self.count, record.naming());
        self.page.push(format!(
            "<figure>\n{}<figcaption><b>{number}. {} to play</b> <span class=\"soft\">{}, {}</span>\
             </figcaption>\n</figure>\n",
            page::diagram(naming, &puzzle.position),
            naming.side_name(puzzle.position.side_to_move()),
            naming.game,
            puzzle.difficulty.name(),
        ))?;
        let moves =
            naming.numbered(record.first_ply(), &[&puzzle.solution[..], &puzzle.sequel].concat());
        let moves = Vec::from_iter(moves.iter().map(|text| format!("<span>{text}</span>")));
        let (solution, sequel) = moves.split_at(puzzle.solution.len());
        self.answers.push(format!(
            "<li><b>{}</b> {}<p class=\"soft\">{}</p></li>\n",
            solution.join(" "),
            sequel.join(" "),
            escape(&record.title()),
        ))
    }

    pub fn finish(mut self) -> io::Result<Spool> {
        self.page.push("</div>\n<section class=\"answers\">\n<h1>Answers</h1>\n<ol>\n")?;
        self.page.push_from(self.answers.whole()?)?;
        self.page
            .push(format!("</ol>\n</section>\n<footer>Found by {NAME}.</footer>\n</html>\n"))?;
        Ok(self.page)
    }
}
