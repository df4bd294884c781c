//! What the prompt remembers of a game beside its position: the moves that were taken back, the
//! record that it came from, and the file that it went to.

use anyhow::{Context, Result, anyhow, bail};

use crate::os::files;
use crate::pdn::{GameTree, Paste, PdnReader};
use crate::position::{Ending, Move, Position};
use crate::terminal::game_file::{self, GameFile};

#[derive(Default)]
pub struct GameRecord {
    /// The furthest that the line has been.
    furthest: Option<Position>,
    /// With the tags and notes that were loaded or pasted.
    source: Option<GameTree>,
    /// A file that holds this game alone.
    saved: Option<GameFile>,
}

fn leads_to(position: &Position, later: &Position) -> bool {
    later.passes_through(position.checkpoint(position.plies()))
}

impl GameRecord {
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
        let mut here = GameTree::new(position);
        let (paste, warnings) =
            here.paste(here.last_node(), text).map_err(|it| anyhow!(it.cause))?;
        match (paste, warnings.first()) {
            (Paste::Moves(_), Some(warning)) => bail!("nothing is played: {}", warning.cause),
            (Paste::Moves(end), None) => Ok(here.position(end)),
            (Paste::Games(games), _) => {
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
        let path = game_file::typed_path(name)?;
        let name = path.display();
        let records =
            PdnReader::open(&path, None).map_err(|error| anyhow!("cannot read {name}: {error}"))?;
        let mut records = records.salvaging();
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
        let (path, text) = (game_file::typed_path(name)?, self.record(position).to_string());
        if let Some(own) = self.saved.as_mut().filter(|file| file.is_unchanged_at(&path)) {
            own.rewrite(text.as_bytes(), false)?;
        } else if !game_file::is_occupied(&path)? {
            self.saved = Some(GameFile::create(&path, text.as_bytes(), false)?);
        } else if files::is_collection(&path) {
            game_file::add_games(&path, &text)?;
            return Ok(format!("Added the game to {}", path.display()));
        } else {
            bail!("{} holds something other than games: choose another name", path.display());
        }
        Ok(format!("Saved {}", path.display()))
    }
}
