//! Reviews as one web page: a section and its data for each game, and an index of players and games.

use std::collections::BTreeMap;
use std::io;

use super::{cut_notice, fault_counts, game_data, percentage};
use crate::analysis::markup::escape;
use crate::analysis::{Review, page};
use crate::engine::NAME;
use crate::os::files::Spool;
use crate::pdn::{GameTree, PlayerName};
use crate::types::Side;

const STYLE: &str = concat!(include_str!("../page/board.css"), include_str!("page/report.css"));
/// Modules that import only those before them, so that they can be joined into one.
const SCRIPT: &str = concat!(
    include_str!("../page/board.js"),
    include_str!("../page/board_graph.js"),
    include_str!("../page/board_moves.js"),
    include_str!("page/report.js"),
);

const COUNT_HEADINGS: &str = "<th class=\"Inaccuracy\"><span class=\"wide\">Inaccuracies </span>?!\
    <th class=\"Mistake\"><span class=\"wide\">Mistakes </span>?\
    <th class=\"Blunder\"><span class=\"wide\">Blunders </span>??\
    <th><abbr title=\"Missed combinations\">Missed</abbr>";

/// One player's games, added up.
#[derive(Default)]
struct PlayerTotals {
    /// As the first of the games spells it.
    name: String,
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    /// The sum of the accuracies, and the games that have one.
    accuracy: f64,
    rated_games: usize,
    faults: [usize; 4],
}

impl PlayerTotals {
    fn add(&mut self, review: &Review, side: Side) {
        self.games += 1;
        match review.game().result().map(|result| result.winner()) {
            Some(Some(winner)) if winner == side => self.wins += 1,
            Some(Some(_)) => self.losses += 1,
            Some(None) => self.draws += 1,
            None => {}
        }
        let summary = review.summary(side);
        if let Some(accuracy) = summary.accuracy {
            self.accuracy += accuracy;
            self.rated_games += 1;
        }
        self.faults = sum(self.faults, fault_counts(summary));
    }

    fn row(&self) -> String {
        let Self { games, wins, draws, losses, rated_games, .. } = *self;
        let accuracy = (rated_games > 0).then(|| self.accuracy / rated_games as f64);
        format!(
            "<tr><td>{}<td>{games}<td>+{wins} ={draws} −{losses}<td>{}{}\n",
            escape(&self.name),
            percentage(accuracy),
            count_cells(self.faults),
        )
    }
}

fn sum(one: [usize; 4], other: [usize; 4]) -> [usize; 4] {
    std::array::from_fn(|column| one[column] + other[column])
}

fn count_cells(counts: [usize; 4]) -> String {
    counts.map(|count| format!("<td>{count}")).concat()
}

#[derive(Default)]
pub struct HtmlReport {
    title: String,
    page: Spool,
    /// The index's row for each game.
    rows: Spool,
    games: usize,
    players: BTreeMap<PlayerName, PlayerTotals>,
}

impl HtmlReport {
    pub fn new(title: String) -> io::Result<Self> {
        let mut report = Self { title, ..Self::default() };
        report.page.push(page::head(&report.title, STYLE))?;
        Ok(report)
    }

    /// `annotated` is the review as a game.
    pub fn add(&mut self, review: &Review, annotated: &GameTree) -> io::Result<()> {
        self.games += 1;
        let (number, game) = (self.games, review.game());
        // A diagram's names are those of its composer or its source, who played no game here.
        if review.verdict().is_none() {
            for side in Side::BOTH {
                let name = game.name(side).trim();
                let new = || PlayerTotals { name: name.into(), ..PlayerTotals::default() };
                self.players.entry(PlayerName::new(name)).or_insert_with(new).add(review, side);
            }
        }
        let [first, second] = Side::BOTH.map(|side| fault_counts(review.summary(side)));
        let cells = match review.verdict() {
            Some(verdict) => format!("<td colspan=\"4\" class=\"words\">{}", verdict.words),
            None if review.moves().len() == 0 => {
                "<td colspan=\"4\" class=\"words\">No moves".into()
            }
            None => count_cells(sum(first, second)),
        };
        let (title, details) = (escape(&game.title()), escape(&game.details()));
        let notice = cut_notice(review).map_or_else(String::new, |words| format!("<br>{words}"));
        self.rows.push(format!(
            "<tr><td><a href=\"#g{number}\">{number}. {title}</a> \
             <span class=\"soft\">{details}</span>{notice}{cells}\n"
        ))?;
        self.page.push(format!(
            include_str!("page/game.html"),
            number = number,
            previous = number - 1,
            next = number + 1,
            title = title,
            details = details,
        ))?;
        // Without a `<`, no text in the data can end its element.
        let data = game_data::json(review, annotated)?.replace('<', "\\u003c");
        self.page.push(format!(
            "<script type=\"application/json\" id=\"data-g{number}\">{data}</script>\n"
        ))
    }

    pub fn finish(mut self) -> io::Result<Spool> {
        self.page.push(format!(
            "<section id=\"index\">\n<h1>{}</h1>\n{}<h2>Games</h2>\n<table>\n<tr><th>{COUNT_HEADINGS}\n",
            escape(&self.title),
            self.player_table(),
        ))?;
        self.page.push_from(self.rows.whole()?)?;
        let script = Vec::from_iter(SCRIPT.lines().filter(|line| !line.starts_with("import ")));
        self.page.push(format!(
            "</table>\n</section>\n<footer>Analysed by {NAME}. Scores are in men, and Missed counts missed \
             combinations. Before a mistake, a green arrow shows the better move and a red one the move \
             played. <span class=\"wide\">Keys: ← → moves, ↑ ↓ variations, Home, End, m next mistake, \
             b better move, p punishment, Esc back to the game, f flip.</span></footer>\n\
             <script type=\"module\">\n{}\n</script>\n</html>\n",
            script.join("\n"),
        ))?;
        Ok(self.page)
    }

    fn player_table(&self) -> String {
        if self.players.is_empty() {
            return String::new();
        }
        let mut players = Vec::from_iter(self.players.values());
        players.sort_by_cached_key(|player| deunicode::deunicode(&player.name).to_lowercase());
        let rows: String = players.into_iter().map(PlayerTotals::row).collect();
        format!(
            "<h2>Players</h2>\n<table>\n<tr><th><th>Games<th>Results<th>Accuracy{COUNT_HEADINGS}\n{rows}</table>\n"
        )
    }
}
