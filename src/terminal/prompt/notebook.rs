//! What the prompt remembers of a game beside its position: the moves that were taken back, the
//! record that it came from, and the file that it went to.

use std::fs::{self, File};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

use crate::os::files;
use crate::pdn::{GameTree, PDN_FILE, Pasted, PdnReader};
use crate::position::{Ending, Move, Position};

#[derive(Default)]
pub struct Notebook {
    /// The furthest that the line has been.
    furthest: Option<Position>,
    /// With the tags and notes that were loaded or pasted.
    source: Option<GameTree>,
    /// A file that holds this game alone, and its text.
    saved: Option<(PathBuf, String)>,
}

fn leads_to(position: &Position, later: &Position) -> bool {
    later.passes_through(position.checkpoint(position.plies()))
}

impl Notebook {
    /// Called before a move is taken back.
    pub fn remember(&mut self, position: &Position) {
        if !self.furthest.as_ref().is_some_and(|furthest| leads_to(position, furthest)) {
            self.furthest = Some(position.clone());
        }
    }

    pub fn undone_move(&self, position: &Position) -> Option<Move> {
        let furthest = self.furthest.as_ref().filter(|furthest| leads_to(position, furthest))?;
        furthest.history_from(position.plies()).next()
    }

    /// Moves that leave a loaded game are a variation of it.
    fn record(&self, position: &Position) -> GameTree {
        let is_source = |game: &&GameTree| leads_to(&game.position(game.root()), position);
        let source = self.source.as_ref().filter(is_source).cloned();
        let mut game = source.unwrap_or_else(|| GameTree::new(position));
        let node = position.history().fold(game.root(), |node, mv| game.follow(node, mv));
        if game.result().is_none() && node == game.last_node() && position.ending().is_some() {
            game.set_result(position.ending().map(Ending::result));
        }
        game
    }

    /// Gives the position that the text leads to.
    pub fn paste(&mut self, position: &Position, text: &str) -> Result<Position> {
        // The prompt names squares in the usual way, whatever a loaded file does.
        let here = GameTree::new(position);
        match here.read_pasted(here.last_node(), text).map_err(anyhow::Error::msg)? {
            (Pasted::Moves(..), Some(doubt)) => Err(anyhow!("nothing is played: {doubt}")),
            (Pasted::Moves(node, moves), None) => {
                let mut end = here.position(node);
                moves.main_line().try_for_each(|(_, mv)| end.play(mv))?;
                Ok(end)
            }
            (Pasted::Games(games), _) => {
                let [game] = games.try_into().map_err(|_| anyhow!("paste one game at a time"))?;
                Ok(self.open(game))
            }
        }
    }

    fn open(&mut self, game: GameTree) -> Position {
        let end = game.final_position();
        *self = Self { source: Some(game), ..Self::default() };
        end
    }

    /// Reads `FILE` or `FILE NUMBER`, and gives the game's end and what there is to say of it.
    pub fn load(&mut self, words: &str) -> Result<(Position, String)> {
        let numbered = words.rsplit_once(' ').filter(|_| !files::typed_path(words).exists());
        let numbered = numbered.and_then(|(name, number)| Some((name, number.parse().ok()?)));
        let (name, number): (_, usize) = numbered.unwrap_or((words, 1));
        let path =
            files::typed_pdn_path(name.trim().trim_matches('"')).map_err(anyhow::Error::msg)?;
        let name = path.display();
        let file = File::open(&path).map_err(|error| anyhow!("cannot read {name}: {error}"))?;
        let mut records = PdnReader::new(file).salvaging();
        for _ in (1..number).take_while(|_| records.skim(|_| ()).is_some()) {}
        records.forget_record_warnings();
        let game = records.next().filter(|_| number > 0);
        let game = game.with_context(|| format!("{name} has no game {number}"))?;
        let game = game.map_err(|fault| anyhow!("{name}, {fault}"))?;
        let warning = |warning| format!("warning: {name}, {warning}");
        let mut said = Vec::from_iter(records.take_warnings().iter().map(warning));
        said.push(crate::text::excerpt(format!("{}  {}", game.title(), game.details()).trim_end()));
        if records.skim(|_| ()).is_some() {
            said.push(format!("For the next game, type load {name} {}", number + 1));
        }
        Ok((self.open(game), said.join("\n")))
    }

    /// Nothing in the file is lost, but for what an earlier save of this game put there.
    pub fn save(&mut self, position: &Position, name: &str) -> Result<String> {
        let path = files::typed_pdn_path(name.trim_matches('"')).map_err(anyhow::Error::msg)?;
        files::check_output(&path, PDN_FILE)?;
        let text = self.record(position).to_string();
        let is_own = |(saved, text): &(PathBuf, String)| {
            *saved == path && fs::read(&path).is_ok_and(|found| found == text.as_bytes())
        };
        if path.is_file() && !self.saved.as_ref().is_some_and(is_own) {
            files::append_text(&path, "\n\n", text.as_bytes())?;
            return Ok(format!("Added the game to {}", path.display()));
        }
        files::write_atomically(&path, text.as_bytes())?;
        let said = format!("Saved {}", path.display());
        self.saved = Some((path, text));
        Ok(said)
    }
}
