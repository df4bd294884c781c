//! The engine: options, memory, and a player for the game at hand.

use super::loader::Loader;
use super::players::{self, Player};
use super::{NAME, OptionInfo, OptionType, Options, Strategy};
use crate::position::{Checkpoint, GameType};
use crate::search::Searcher;
use crate::{Asset, Error};

/// A player of every game. Each call blocks until it is done, so a GUI either wraps it in a
/// [`BackgroundEngine`](crate::BackgroundEngine) or gives its searches a
/// [poll callback](crate::Limits::poll).
///
/// ```
/// use damier::{BestMove, Engine, Evaluation, GameResult, GameType, Limits, Position, Report};
///
/// let game = GameType::default();
/// let mut engine = Engine::for_game(game);
/// engine.configure(|options| options.multi_pv = 2)?;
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
    game: GameType,
    pub(super) options: Options,
    /// Whether the loader, the player and the searcher follow the options as they are now.
    is_loaded: bool,
    /// The game that they are for.
    loaded_game: Option<GameType>,
    pub(super) loader: Loader,
    pub(super) player: Option<Box<dyn Player>>,
    pub(super) searcher: Searcher,
    /// [`Error::LowMemory`], until it has been reported.
    low_memory: Option<Error>,
    /// The last position searched, unless the searcher has been cleared since.
    pub(super) last_search: Option<Checkpoint>,
    /// This game's seed while the option `Seed` is zero.
    pub(super) drawn_seed: u64,
}

impl Engine {
    /// The name and version that it gives in a handshake.
    pub const NAME: &str = NAME;

    /// An engine with the default options. It loads nothing yet, and takes positions of other games too.
    pub fn for_game(game: GameType) -> Self {
        Self {
            game,
            options: Options::default(),
            is_loaded: false,
            loaded_game: None,
            loader: Loader::default(),
            player: None,
            searcher: Searcher::new(1, 1),
            low_memory: None,
            last_search: None,
            drawn_seed: rand::random(),
        }
    }

    /// The value of the option `Game`: the game that a session on this engine starts in.
    pub fn game_type(&self) -> GameType {
        self.game
    }

    /// The options as they stand.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Replaces the options, if each new value is in range and each new file is sound.
    pub fn set_options(&mut self, options: Options) -> Result<(), Error> {
        if options != self.options {
            options.check_changes(&self.options)?;
            (self.options, self.is_loaded) = (options, false);
        }
        Ok(())
    }

    /// Changes some options, as [`Self::set_options`] does.
    pub fn configure(&mut self, change: impl FnOnce(&mut Options)) -> Result<(), Error> {
        let mut options = self.options.clone();
        change(&mut options);
        self.set_options(options)
    }

    /// Sets an option from text, as the protocols do. After an error nothing has changed.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let option = OptionInfo::named(name)?;
        if option.is_game() {
            let read = match option.kind {
                OptionType::Variant => GameType::from_cutechess_name,
                _ => str::parse,
            };
            (self.game, self.loaded_game) = (read(value)?, None);
            self.new_game();
        } else {
            self.options.set(name, value)?;
        }
        self.is_loaded = false;
        Ok(())
    }

    /// What the options ask for in this game, and is neither built in nor added. With the feature
    /// `embedded` that is nothing. [`GameType::asset_file`] names the file of each.
    pub fn missing_assets(&self, game: GameType) -> Vec<Asset> {
        self.loader.missing(game, &self.options)
    }

    /// Takes a game's weights, book or bundle of tables as bytes, in place of any built-in ones.
    /// After an error nothing has changed.
    ///
    /// ```
    /// use damier::{Asset, DataFault, Engine, Error, GameType};
    ///
    /// let game = GameType::default();
    /// let refusal = Engine::for_game(game).add_asset(game, Asset::Weights, b"<html>Not found");
    /// assert!(matches!(refusal, Err(Error::BadAsset { reason: DataFault::Foreign(_), .. })));
    /// ```
    pub fn add_asset(&mut self, game: GameType, asset: Asset, bytes: &[u8]) -> Result<(), Error> {
        let added = self.loader.add(game, asset, bytes);
        added.map_err(|reason| Error::BadAsset { game, asset, reason })?;
        if self.loaded_game == Some(game) {
            self.loaded_game = None;
        }
        Ok(())
    }

    /// Forgets earlier searches, and draws a new seed unless the options fix one.
    pub fn new_game(&mut self) {
        self.clear_searcher();
        self.drawn_seed = rand::random();
    }

    /// Ends the helper threads, which otherwise wait for the next search until the engine is dropped.
    ///
    /// A Windows DLL must call this before it is unloaded, since no thread can exit during `DllMain`.
    pub fn end_threads(&mut self) {
        self.searcher.end_threads();
    }

    /// Takes its memory and loads its data now, which keeps that off the first move's clock.
    ///
    /// A file that fails is reported once, and the engine plays on without it. Missing weights are
    /// reported every time, and the engine does not play.
    pub fn prepare(&mut self, game: GameType) -> Result<(), Error> {
        let errors = [self.load(game), self.check_weights(game)];
        Error::all_of(errors.into_iter().filter_map(Result::err).collect())
    }

    /// All that [`Self::prepare`] has to say, and whether the system refused memory.
    pub(crate) fn prepare_with_warnings(&mut self, game: GameType) -> Vec<Error> {
        let errors = [self.load(game).err(), self.check_weights(game).err()];
        errors.into_iter().flatten().chain(self.low_memory.take()).collect()
    }

    /// The engine must be loaded for this game.
    pub(super) fn check_weights(&self, game: GameType) -> Result<(), Error> {
        let assets = self.loader.assets();
        let has_weights = assets.evaluator.is_some() || assets.network.is_some();
        if game.asset_file(Asset::Weights).is_some() && !has_weights {
            return Err(Error::MissingAsset { game, asset: Asset::Weights });
        }
        Ok(())
    }

    /// Follows the options, and leaves a player whatever fails.
    pub(super) fn load(&mut self, game: GameType) -> Result<(), Error> {
        if self.loaded_game.replace(game) != Some(game) {
            self.loader.unload();
            (self.player, self.is_loaded) = (None, false);
            self.clear_searcher();
        }
        if std::mem::replace(&mut self.is_loaded, true) {
            return Ok(());
        }
        self.searcher.resize(self.options.hash_mb, self.options.threads);
        if self.options.strategy == Strategy::Best
            && !game.is_simultaneous()
            && let Some(granted_mb) = self.searcher.allocate()
        {
            let wanted_mb = self.options.hash_mb;
            self.low_memory = Some(Error::LowMemory { wanted_mb, granted_mb });
        }
        let (has_changed, loaded) = self.loader.update(game, &self.options);
        if has_changed {
            // What the old weights and tables said must not outlive them.
            self.player = None;
            self.clear_searcher();
        }
        let assets = self.loader.assets();
        let player = self.player.get_or_insert_with(|| players::new(game, assets.clone()));
        loaded.and(player.check(game, &self.options))
    }

    pub(super) fn clear_searcher(&mut self) {
        if self.last_search.take().is_some() {
            self.searcher.clear();
        }
    }
}
