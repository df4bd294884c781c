//! Text that a person pastes into a game: a FEN, some moves, or whole records.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, digit1, one_of, space0};
use nom::combinator::{not, recognize};

use super::{GameTree, NodeId, PdnReader};
use crate::files::Encoding;
use crate::position::{GameType, Position};

pub enum Pasted {
    /// A game whose root is the position at this node.
    Moves(NodeId, GameTree),
    /// At least one.
    Games(Vec<GameTree>),
}

/// What was made of some text, and the first thing in it that had to be mended.
type Reading<T> = Result<(T, Option<String>), String>;

fn is_fen(text: &str) -> bool {
    (one_of::<_, _, ()>("WBwb"), space0, char(':')).parse(text).is_ok()
}

fn starts_at_first_move(text: &str) -> bool {
    (char::<_, ()>('1'), space0, char('.'), space0, not(char('.'))).parse(text).is_ok()
}

/// Whether text opens as a FEN of draughts, a tag or a numbered move does.
pub fn looks_pasted(text: &str) -> bool {
    let number = recognize((digit1::<_, ()>, space0, one_of(".…")));
    is_fen(text) || alt((number, recognize(char('[')))).parse(text).is_ok()
}

fn read(text: &str, only: Option<GameType>) -> Reading<Vec<GameTree>> {
    let reader = PdnReader::decoding(text.as_bytes(), Some(Encoding::UTF_8));
    let mut reader = only.into_iter().fold(reader, PdnReader::only);
    let games: Vec<_> = reader.by_ref().collect::<Result<_, _>>().map_err(|fault| fault.cause)?;
    let is_empty = |game: &GameTree| !game.has_set_up() && game.next(game.root()).is_none();
    if games.iter().all(is_empty) {
        return Err("it holds neither a FEN nor a move".into());
    }
    Ok((games, reader.take_warnings().into_iter().next().map(|warning| warning.cause)))
}

impl GameTree {
    /// Moves are played from `node`, unless they are numbered from 1 and fit the start. A FEN is one
    /// of this game, and so is a record that names no other and fits.
    pub(crate) fn read_pasted(&self, node: NodeId, text: &str) -> Reading<Pasted> {
        let text = text.trim_start_matches('\u{feff}').trim().trim_matches('"');
        let as_games = |(games, warning)| (Pasted::Games(games), warning);
        let own = Some(self.game_type());
        if text.starts_with('[') {
            let names_game = ["[GameType", "[Variant"].iter().any(|tag| text.contains(tag));
            let as_own = (!names_game).then(|| read(text, own).ok()).flatten();
            return as_own.map_or_else(|| read(text, None), Ok).map(as_games);
        }
        let is_grid = !self.game_type().is_draughts() && text.contains('/');
        if is_fen(text) || is_grid {
            let (fen, moves) = text.split_once(['\n', '\r']).unwrap_or((text, ""));
            return self
                .read_from(Some(fen), moves)
                .map(|(game, warning)| (vec![game], warning))
                .map(as_games);
        }
        let from = |node| {
            let position = self.position(node);
            let fen = position.fen().map(|_| self.naming().fen_text(&position));
            let (moves, warning) = self.read_from(fen.as_deref(), text)?;
            moves.next(moves.root()).ok_or("it holds neither a FEN nor a move")?;
            Ok((Pasted::Moves(node, moves), warning))
        };
        if !starts_at_first_move(text) {
            return from(node);
        }
        from(self.root()).or_else(|fault: String| {
            let as_new = || self.read_from(None, text).map(|(game, warning)| (vec![game], warning));
            from(node).or_else(|_| as_new().map(as_games)).map_err(|_| fault)
        })
    }

    /// One game under this one's rules and names.
    fn read_from(&self, fen: Option<&str>, moves: &str) -> Reading<GameTree> {
        let tag = |name, value: Option<&str>| {
            value.map_or(String::new(), |value| format!("[{name} \"{value}\"]\n"))
        };
        let header = tag("GameType", self.tag("GameType")) + &tag("FEN", fen);
        let (games, warning) = read(&format!("{header}{moves}"), Some(self.game_type()))?;
        let [game] = games.try_into().map_err(|_| "it holds several games without their tags")?;
        Ok((game, warning))
    }

    /// The same kind of game, with the same names for its squares, from another position.
    pub(crate) fn restarted_at(&self, start: &Position) -> Result<Self, String> {
        Ok(self.read_from(Some(&self.naming().fen_text(start)), "")?.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The games after a paste at the end of `moves`.
    fn after_paste(moves: &str, text: &str) -> Result<String, String> {
        let mut game = read(moves, None)?.0.remove(0);
        let games = match game.read_pasted(game.last_node(), text)?.0 {
            Pasted::Games(games) => games,
            Pasted::Moves(node, moves) => {
                game.graft(node, &moves);
                vec![game]
            }
        };
        Ok(games.iter().map(|game| game.to_string().replace('\n', "")).collect())
    }

    #[test]
    fn a_paste_goes_where_it_fits() {
        for (text, ending) in [
            ("19-23 28x19", "1. 32-28 19-23 2. 28x19 *"),
            ("1... 19-23 {So} (1... 18-23)", "1. 32-28 19-23 {So} ( 1... 18-23 ) *"),
            ("1.32-28 17-21", "]1. 32-28 17-21 *"),
            ("1. 31-27", "1. 32-28 ( 1. 31-27 ) *"),
            (" \"w:W31-32:BK5\"\r\n", "[FEN \"W:W31,32:BK5\"]*"),
            ("W:W31:B5\r1. 31-27", "[FEN \"W:W31:B5\"]1. 31-27 *"),
            ("[White \"Ann\"] 1. c3-d4", "[GameType \"25\"]1. c3-d4 *"),
        ] {
            let games = after_paste("1. 32-28", text).unwrap();
            assert!(games.ends_with(ending), "{text}: {games}");
        }
        let games = after_paste("[FEN \"W:W46:B5\"] [GameType \"20\"]", "1. 32-28").unwrap();
        assert!(games.ends_with("[GameType \"20\"]1. 32-28 *") && !games.contains("FEN"));
    }

    #[test]
    fn a_bad_paste_says_why() {
        for (text, cause) in
            [("19-23 33-29", "compulsory"), ("W:W99:B1", "99"), ("Hello", "neither")]
        {
            let said = after_paste("1. 32-28", text).unwrap_err();
            assert!(said.contains(cause), "{text}: {said}");
        }
    }
}
