//! Text that a person pastes into a game: a FEN, some moves, or whole records.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, digit1, one_of, space0};
use nom::combinator::{not, recognize};

use super::game_type::TypeTag;
use super::{GameTree, NodeId, PdnError, PdnErrorKind, PdnReader};
use crate::position::{GameType, Position};

/// The longest text that [`GameTree::paste`] takes, in bytes.
pub const MAX_PASTE: usize = 1 << 20;

/// What [`GameTree::paste`] has made of some text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Paste {
    /// Moves, which are now in the game. Their main line ends at this node.
    Moves(NodeId),
    /// One game or more of their own, such as a FEN. The game has not changed.
    Games(Vec<GameTree>),
}

/// A paste before it is added to the game.
enum Pasted {
    /// A game whose root is the position at this node.
    Moves(NodeId, GameTree),
    /// At least one.
    Games(Vec<GameTree>),
}

/// What was made of some text, and what in it had to be mended.
type Reading<T> = Result<(T, Vec<PdnError>), PdnError>;

fn is_fen(text: &str) -> bool {
    (one_of::<_, _, ()>("WBwb"), space0, char(':')).parse(text).is_ok()
}

fn starts_at_first_move(text: &str) -> bool {
    (char::<_, ()>('1'), space0, char('.'), space0, not(char('.'))).parse(text).is_ok()
}

/// Whether text opens as a FEN of draughts, a tag or a numbered move does, and so is no command.
pub fn looks_pasted(text: &str) -> bool {
    let number = recognize((digit1::<_, ()>, space0, one_of(".…")));
    is_fen(text) || alt((number, recognize(char('[')))).parse(text).is_ok()
}

fn nothing_pasted() -> PdnError {
    PdnError::new(1, PdnErrorKind::Empty, "it holds neither a FEN nor a move")
}

fn has_moves(game: &GameTree) -> bool {
    game.children(game.root()).next().is_some()
}

fn read(text: &str, only: Option<GameType>) -> Reading<Vec<GameTree>> {
    let mut reader = only.into_iter().fold(PdnReader::of_text(text), PdnReader::only);
    let games: Vec<_> = reader.by_ref().collect::<Result<_, _>>()?;
    if !games.iter().any(|game| game.has_set_up() || has_moves(game)) {
        return Err(nothing_pasted());
    }
    Ok((games, reader.take_warnings()))
}

impl GameTree {
    /// Takes pasted text, and tells what in it had to be mended. Moves are played from `node`,
    /// unless they are numbered from 1 and fit the start, and their variations stay variations. A
    /// FEN is one of this game, and so is a record that names no other and fits.
    ///
    /// ```
    /// use damier::{GameTree, GameType, Paste, Position};
    ///
    /// let mut game = GameTree::new(&Position::new(GameType::default()));
    /// let (paste, warnings) = game.paste(game.root(), "32-28 19-23 (18-23)")?;
    /// assert_eq!((paste, warnings), (Paste::Moves(game.last_node()), vec![]));
    /// assert!(matches!(game.paste(game.root(), "W:W31:B5")?.0, Paste::Games(_)));
    /// # Ok::<(), damier::PdnError>(())
    /// ```
    pub fn paste(&mut self, node: NodeId, text: &str) -> Result<(Paste, Vec<PdnError>), PdnError> {
        let (pasted, warnings) = self.parse_paste(node, text)?;
        let paste = match pasted {
            Pasted::Moves(from, moves) => Paste::Moves(self.graft(from, &moves)),
            Pasted::Games(games) => Paste::Games(games),
        };
        Ok((paste, warnings))
    }

    fn parse_paste(&self, node: NodeId, text: &str) -> Reading<Pasted> {
        if text.len() > MAX_PASTE {
            let cause = "a paste may have 1 MiB: open a longer text as a file";
            return Err(PdnError::new(1, PdnErrorKind::TooLarge, cause));
        }
        let text = text.trim_start_matches('\u{feff}').trim().trim_matches('"');
        let as_game = |(game, warnings)| (Pasted::Games(vec![game]), warnings);
        if text.starts_with('[') {
            let lower = text.to_ascii_lowercase();
            let names_game = lower.contains("[gametype") || lower.contains("[variant");
            let as_own = if names_game { None } else { read(text, Some(self.game_type())).ok() };
            let (games, warnings) = as_own.map_or_else(|| read(text, None), Ok)?;
            return Ok((Pasted::Games(games), warnings));
        }
        let is_grid = !self.game_type().is_draughts() && text.contains('/');
        if is_fen(text) || is_grid {
            let (fen, moves) = text.split_at(text.find(['\n', '\r']).unwrap_or(text.len()));
            return self.read_from(Some(fen), moves).map(as_game);
        }
        let from = |node| {
            let position = self.position(node);
            let fen = position.fen().map(|_| self.naming().fen_text(&position));
            match self.read_from(fen.as_deref(), text)? {
                (moves, warnings) if has_moves(&moves) => {
                    Ok((Pasted::Moves(node, moves), warnings))
                }
                _ => Err(nothing_pasted()),
            }
        };
        if !starts_at_first_move(text) {
            return from(node);
        }
        from(self.root()).or_else(|fault| {
            from(node).or_else(|_| self.read_from(None, text).map(as_game)).map_err(|_| fault)
        })
    }

    /// One game under this one's rules and names.
    fn read_from(&self, fen: Option<&str>, moves: &str) -> Reading<GameTree> {
        let tag = |name, value: Option<&str>| {
            value.map_or(String::new(), |value| format!("[{name} \"{value}\"] "))
        };
        let header = tag("GameType", self.tag("GameType")) + &tag("FEN", fen);
        let (games, warnings) = read(&format!("{header}{moves}"), Some(self.game_type()))?;
        let [game] = games.try_into().map_err(|_| {
            PdnError::new(1, PdnErrorKind::Syntax, "it holds several games without their tags")
        })?;
        Ok((game, warnings))
    }

    /// A new game without moves from a position. If that is of this game's type, its sides and
    /// squares have the same names as here.
    pub fn with_start(&self, start: &Position) -> Self {
        let set_up = start.fen().and_then(|fen| Position::from_fen(start.game_type(), &fen).ok());
        let start = set_up.unwrap_or_else(|| start.start());
        let number = self.tag("GameType").and_then(|tag| tag.split(',').next()?.parse().ok());
        match self.naming().layout.filter(|_| start.game_type() == self.game_type()) {
            Some(layout) => {
                let is_long = self.tag("GameType").is_some_and(|tag| tag.contains(','));
                let tag =
                    number.map(|number| TypeTag { number, layout: is_long.then_some(layout) });
                Self::in_layout(&start, layout, tag)
            }
            None => Self::new(&start),
        }
    }
}
