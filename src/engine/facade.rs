//! The engine: options, memory, and a player for the game at hand.

use std::time::Instant;

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::loader::{self, Loader};
use super::options::{self, OptionType};
use super::players::{self, Job, Player};
use super::{BestMove, Limits, Line, Options, Report, Scoresheet, Strategy};
use crate::games::draughts::endgame::Verdict;
use crate::position::{BookLine, Checkpoint, GameType, Move, Position};
use crate::search::Searcher;
use crate::types::{Evaluation, GameResult};
use crate::{Error, workers};

/// A player of every game. Each call blocks until it is done, so a GUI gives it a thread of its
/// own, and ends a search with a [`Stop`](crate::Stop). `protocol.md` lists the options.
///
/// ```
/// use damier::{BestMove, Engine, Evaluation, GameResult, GameType, Limits, Position, Report};
///
/// let game = GameType::default();
/// let mut engine = Engine::for_game(game);
/// engine.set_option("MultiPV", "2")?;
/// engine.prepare(game)?;
///
/// let position = Position::new(game);
/// let best = engine.think(&position, &Limits::default().depth(6), |report| match report {
///     Report::Line(line) => println!("{} {:?} {:?}", line.depth, line.evaluation, line.pv),
///     Report::Warning(error) => eprintln!("{error}"),
///     _ => {}
/// });
/// let BestMove { mv, ponder, lines, .. } = best.expect("White has a move");
/// assert_eq!((lines.len(), lines[0].pv[0], lines[0].pv.get(1)), (2, mv, ponder.as_ref()));
/// assert!(lines[0].selective_depth >= 6 && lines[0].tablebase_hits == 0);
/// assert!(matches!(engine.evaluate(&position)?, Evaluation::Score(-100..100)));
///
/// let ending = Position::from_fen(game, "W:WK48:BK3")?;
/// assert_eq!(engine.table_value(&ending)?, Some(GameResult::Draw));
/// # Ok::<(), damier::Error>(())
/// ```
pub struct Engine {
    options: Options,
    /// Whether the options have been taken up as they are now.
    is_prepared: bool,
    /// The game that the loader, the player and the searcher are for.
    loaded_game: Option<GameType>,
    loader: Loader,
    player: Option<Box<dyn Player>>,
    searcher: Searcher,
    /// Memory that was refused, until that has been said.
    shortfall: Option<Error>,
    /// The last position searched, unless that is forgotten.
    last_search: Option<Checkpoint>,
    /// This game's seed while the option `Seed` is zero.
    drawn_seed: u64,
    pub(super) own_game: Scoresheet,
}

impl Engine {
    /// An engine with the usual options. It loads nothing yet, and takes positions of other games too.
    pub fn for_game(game: GameType) -> Self {
        Self {
            options: Options::default(),
            is_prepared: false,
            loaded_game: None,
            loader: Loader::default(),
            player: None,
            searcher: Searcher::new(1, 1),
            shortfall: None,
            last_search: None,
            drawn_seed: rand::random(),
            own_game: Scoresheet::new(game),
        }
    }

    /// Sets an option, such as `Hash`, `Threads` or `Skill`. After an error nothing has changed.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let option = options::find(name)?;
        if matches!(option.kind, OptionType::Game | OptionType::Variant) {
            *self = Self { options: self.options.clone(), ..Self::for_game(value.parse()?) };
            return Ok(());
        }
        let mut options = self.options.clone();
        (options.set(option, value).and_then(|()| loader::check(option, &options))).map_err(
            |reason| Error::BadValue { option: option.name, value: value.into(), reason },
        )?;
        (self.options, self.is_prepared) = (options, false);
        Ok(())
    }

    /// Forgets earlier searches, and returns the engine's own game to its start.
    pub fn new_game(&mut self) {
        self.forget();
        self.drawn_seed = rand::random();
        self.own_game = Scoresheet::new(self.game_type());
    }

    /// Takes its memory and loads its files now, which keeps that off the first move's clock. A file
    /// that fails is reported once, and the engine plays on without it.
    pub fn prepare(&mut self, game: GameType) -> Result<(), Error> {
        if self.loaded_game.replace(game) != Some(game) {
            (self.loader, self.player, self.is_prepared) = Default::default();
            self.forget();
        }
        if std::mem::replace(&mut self.is_prepared, true) {
            return Ok(());
        }
        let wants_built_in_book = self.options.own_book && self.options.book_file.is_none();
        let variant = game.variant().filter(|_| wants_built_in_book);
        let loaded = loader::while_unpacking_book(variant, || self.load(game));
        if self.options.own_book {
            self.loader.book(game);
        }
        loaded
    }

    fn load(&mut self, game: GameType) -> Result<(), Error> {
        self.searcher.resize(self.options.hash_mb, self.options.threads);
        if self.options.strategy == Strategy::Best && !game.is_simultaneous() {
            let shortfall = self.searcher.allocate().map(|granted| Error::BadValue {
                option: "Hash",
                value: self.options.hash_mb.to_string(),
                reason: format!("the system grants only {granted} MB, which are used"),
            });
            self.shortfall = shortfall.or(self.shortfall.take());
        }
        let (has_changed, loaded) = self.loader.update(game, &self.options);
        if has_changed {
            // What the old weights and tables said must not outlive them.
            self.player = None;
            self.forget();
        }
        let player = self.player.get_or_insert_with(|| players::new(game, self.loader.assets()));
        loaded.and(player.check(game, &self.options))
    }

    /// Chooses a move, unless there is none, and tells `report` what it finds on the way.
    pub fn think(
        &mut self,
        position: &Position,
        limits: &Limits,
        mut report: impl FnMut(Report) + Send,
    ) -> Option<BestMove> {
        let (started, mut best) = (Instant::now(), None);
        workers::on_deep_stack(&mut || {
            best = self.think_here(position, limits, started, &mut report)
        });
        best
    }

    /// The mover's static score, with no search. The errors are those of [`Self::prepare`].
    pub fn evaluate(&mut self, position: &Position) -> Result<Evaluation, Error> {
        self.prepare(position.game_type())?;
        Ok(Evaluation::of(self.player().evaluate(position)))
    }

    /// The result of best play, move-count rules aside, if the endgame tables hold the position. The
    /// errors are those of [`Self::prepare`].
    pub fn table_value(&mut self, position: &Position) -> Result<Option<GameResult>, Error> {
        self.prepare(position.game_type())?;
        Ok(self.player().table_value(position))
    }

    /// What the tables say of every move, best first, under the move-count rules.
    pub(crate) fn table_moves(
        &mut self,
        position: &Position,
    ) -> Result<Option<Vec<(Move, Verdict)>>, Error> {
        self.prepare(position.game_type())?;
        Ok(self.player().table_moves(position))
    }

    /// The book's moves, best first, whether or not the engine plays them.
    pub(crate) fn book_moves(&mut self, position: &Position) -> Result<Vec<BookLine>, Error> {
        self.prepare(position.game_type())?;
        let book = self.loader.book(position.game_type());
        Ok(book.map_or(Vec::new(), |book| position.book_moves(book)))
    }

    pub(crate) fn book_lines(&mut self, position: &Position) -> Result<Vec<BookLine>, Error> {
        self.book_moves(position)
    }

    /// What [`Self::prepare`] could not get in full, which is no reason to fail.
    pub(crate) fn take_shortfall(&mut self) -> Option<Error> {
        self.shortfall.take()
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// The value of the option `Game`.
    pub(crate) fn game_type(&self) -> GameType {
        self.own_game.game_type()
    }

    fn player(&self) -> &dyn Player {
        self.player.as_deref().expect("`prepare` leaves a player, whatever fails")
    }

    fn think_here(
        &mut self,
        position: &Position,
        limits: &Limits,
        started: Instant,
        report: &mut dyn FnMut(Report),
    ) -> Option<BestMove> {
        for error in
            self.prepare(position.game_type()).err().into_iter().chain(self.take_shortfall())
        {
            report(Report::Warning(error));
        }
        if let Some(line) = self.book_line(position, limits) {
            report(Report::Line(line.clone()));
            return Some(BestMove {
                mv: line.pv[0],
                ponder: line.pv.get(1).copied(),
                lines: vec![line],
            });
        }
        // Not every client announces a new game, and an earlier one must not sway a repeatable one.
        let has_gone_on = (self.last_search)
            .is_some_and(|last| last.plies < position.plies() && position.passes_through(last));
        if self.options.seed != 0 && limits.is_repeatable() && !has_gone_on {
            self.forget();
        }
        self.last_search = Some(position.checkpoint(position.plies()));

        let (options, mut lines) = (&self.options, Vec::new());
        let job = Job { position, limits, options, started, seed: self.move_seed(position) };
        let moves = self.player.as_mut()?.think(&job, &mut self.searcher, &mut |news| {
            if let Report::Line(line) = &news {
                keep_latest(&mut lines, line, options.multi_pv);
            }
            report(news);
        });
        Some(BestMove { mv: *moves.first()?, ponder: moves.get(1).copied(), lines })
    }

    fn book_line(&mut self, position: &Position, limits: &Limits) -> Option<Line> {
        let Options { own_book, book_plies, book_margin, multi_pv, strategy, .. } = self.options;
        (own_book && limits.is_timed_play() && multi_pv == 1 && strategy == Strategy::Best)
            .then_some(())?;
        let random = &mut ChaCha8Rng::seed_from_u64(self.move_seed(position));
        let book = self.loader.book(position.game_type())?;
        let (pv, merit) =
            position.book_move(book, book_plies.into(), book_margin.into(), random)?;
        Some(Line { evaluation: Some(Evaluation::of(merit.score())), ..Line::of(pv) })
    }

    fn forget(&mut self) {
        if self.last_search.take().is_some() {
            self.searcher.clear();
        }
    }

    fn move_seed(&self, position: &Position) -> u64 {
        let seed = if self.options.seed == 0 { self.drawn_seed } else { self.options.seed };
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(position.plies() as u64);
        random.next_u64()
    }
}

/// Puts a line at its rank, in place of the older one for the same move.
fn keep_latest(lines: &mut Vec<Line>, line: &Line, most: usize) {
    lines.retain(|older| older.pv.first() != line.pv.first());
    lines.insert((line.rank - 1).min(lines.len()), line.clone());
    lines.truncate(most);
    (1..).zip(lines).for_each(|(rank, line)| line.rank = rank);
}
