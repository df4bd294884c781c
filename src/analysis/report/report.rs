//! Analyses as one web page: an index of the players and the games, then a `section` for each game.

use std::collections::BTreeMap;
use std::io;

use super::section::section;
use crate::analysis::page::{self, escape};
use crate::analysis::review::Analysis;
use crate::engine::NAME;
use crate::os::files::Spool;
use crate::pdn::GameTree;
use crate::types::Side;

pub const COUNT_HEADINGS: &str = "<th class=\"Inaccuracy\"><span class=\"wide\">Inaccuracies </span>?!\
    <th class=\"Mistake\"><span class=\"wide\">Mistakes </span>?\
    <th class=\"Blunder\"><span class=\"wide\">Blunders </span>??\
    <th><abbr title=\"Missed combinations\">Missed</abbr>";

pub fn count_cells(counts: [usize; 4]) -> String {
    counts.map(|count| format!("<td>{count}")).concat()
}

#[derive(Default)]
struct Player {
    games: usize,
    /// Wins, draws and losses.
    results: [usize; 3],
    counts: [usize; 4],
}

pub struct Report {
    title: String,
    page: Spool,
    /// The index's row for each game.
    rows: Spool,
    games: usize,
    players: BTreeMap<String, Player>,
}

impl Report {
    pub fn new(title: String) -> io::Result<Self> {
        let (mut page, rows, games, players): (Spool, _, _, _) = Default::default();
        page.push(page::head(&title, include_str!("report.css")))?;
        Ok(Self { title, page, rows, games, players })
    }

    pub fn add(&mut self, analysis: &Analysis, annotated: &GameTree) -> io::Result<()> {
        self.games += 1;
        let (number, game) = (self.games, &analysis.game);
        let mut total = [0; 4];
        for side in Side::BOTH.into_iter().filter(|_| !analysis.moves.is_empty()) {
            let player = self.players.entry(game.name(side).trim().into()).or_default();
            player.games += 1;
            if let Some(result) = game.result() {
                player.results
                    [result.winner().map_or(1, |winner| 2 * usize::from(winner != side))] += 1;
            }
            for (kind, count) in analysis.counts(side).into_iter().enumerate() {
                player.counts[kind] += count;
                total[kind] += count;
            }
        }
        let cells = match &analysis.verdict {
            Some(verdict) => format!("<td colspan=\"4\">{}", verdict.words),
            None => count_cells(total),
        };
        self.rows.push(format!(
            "<tr><td><a href=\"#g{number}\">{number}. {}</a> <span class=\"soft\">{}</span>{cells}\n",
            escape(&game.title()),
            escape(&game.details()),
        ))?;
        self.page.push(section(number, analysis, annotated))
    }

    pub fn finish(mut self) -> io::Result<Spool> {
        self.page.push(format!(
            "<section id=\"index\">\n<h1>{}</h1>\n{}<h2>Games</h2>\n<table>\n<tr><th>{COUNT_HEADINGS}\n",
            escape(&self.title),
            self.player_table(),
        ))?;
        self.page.push_from(self.rows.whole()?)?;
        self.page.push(format!(
            "</table>\n</section>\n<footer>Analysed by {NAME}. Scores are in men, Missed counts missed \
             combinations, and a green line shows the better move. <span class=\"wide\">Keys: ← → moves, \
             ↑ ↓ variations, Home, End, m next mistake, f flip.</span></footer>\n\
             <script>\n{}</script>\n</html>\n",
            include_str!("report.js"),
        ))?;
        Ok(self.page)
    }

    fn player_table(&self) -> String {
        let row = |(name, player): (&String, &Player)| {
            let (games, [wins, draws, losses]) = (player.games, player.results);
            let cells = count_cells(player.counts);
            format!("<tr><td>{}<td>{games}<td>+{wins} ={draws} −{losses}{cells}\n", escape(name))
        };
        match self.players.iter().map(row).collect::<String>() {
            rows if rows.is_empty() => rows,
            rows => format!(
                "<h2>Players</h2>\n<table>\n<tr><th><th>Games<th>Results{COUNT_HEADINGS}\n{rows}</table>\n"
            ),
        }
    }
}
