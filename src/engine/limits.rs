//! What ends a search.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::position::Move;
use crate::search::clock::{Clock, Deadlines};
use crate::search::{self, Signals};

/// How long a search lasts when nothing else limits it.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);

/// When a search ends: at the first limit reached, or after one second if none is set.
///
/// ```
/// use std::time::Duration;
/// use damier::{Engine, GameType, Limits, Position};
///
/// let position = Position::new(GameType::default());
/// let edge = position.parse_move("31-26")?;
/// let limits = Limits::default()
///     .clock(Duration::from_secs(60), Duration::from_secs(1))
///     .moves_to_go(40)
///     .time(Duration::from_secs(2))
///     .depth(8)
///     .nodes(10_000)
///     .search_moves(&[edge]);
/// let best = Engine::for_game(position.game_type()).think(&position, &limits, |_| {});
/// assert_eq!(best.map(|best| best.mv), Some(edge));
/// # Ok::<(), damier::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) move_time: Option<Duration>,
    /// The mover's time and increment.
    pub(crate) clock: Option<(Duration, Duration)>,
    pub(crate) moves_to_go: Option<u32>,
    pub(crate) search_moves: Vec<Move>,
    pub(crate) stop: Stop,
    pub(crate) poll: Option<Poll>,
    /// Whether it goes on until it is stopped, if nothing else limits it.
    pub(crate) is_open_ended: bool,
    /// Whether the client wants to see a search, though it has set a time.
    pub(crate) is_analysis: bool,
}

#[derive(Clone)]
pub(crate) struct Poll(Arc<dyn Fn() -> bool + Send + Sync>);

impl fmt::Debug for Poll {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Poll")
    }
}

impl Limits {
    /// At most this many plies deep.
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// At most about this many positions.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// At most this long.
    pub fn time(self, time: Duration) -> Self {
        Self { move_time: Some(time), ..self }
    }

    /// A fair share of the mover's clock, to which `increment` is added after the move.
    pub fn clock(self, remaining: Duration, increment: Duration) -> Self {
        Self { clock: Some((remaining, increment)), ..self }
    }

    /// The clock is filled again after so many moves, this one included.
    pub fn moves_to_go(self, moves: u32) -> Self {
        Self { moves_to_go: Some(moves), ..self }
    }

    /// Chooses only among these moves, unless none of them is legal.
    pub fn search_moves(self, moves: &[Move]) -> Self {
        Self { search_moves: moves.to_vec(), ..self }
    }

    /// No longer than until the flag is raised. Alone, it lets the search run that long.
    pub fn until(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), is_open_ended: true, ..self }
    }

    /// No limit of one second: the search runs until something else ends it, or it has a proof.
    pub fn infinite(self) -> Self {
        Self { is_open_ended: true, ..self }
    }

    /// No longer than until `should_stop` gives `true`. It is called every few thousand nodes, on the
    /// thread that called [`Engine::think`](crate::Engine::think), so it works where there is no other
    /// thread to raise a [`Stop`]. An earlier callback is still called too.
    ///
    /// ```
    /// use damier::{Engine, GameType, Limits, Position};
    ///
    /// let (game, limits) = (GameType::default(), Limits::default().infinite().poll(|| true));
    /// assert!(Engine::for_game(game).think(&Position::new(game), &limits, |_| {}).is_some());
    /// ```
    pub fn poll(mut self, should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let earlier = self.poll.take();
        let both = move || earlier.as_ref().is_some_and(|earlier| earlier.0()) || should_stop();
        Self { poll: Some(Poll(Arc::new(both))), ..self }
    }

    /// Whether the flag is raised or the callback says to stop: for work of many searches.
    pub fn is_stopped(&self) -> bool {
        self.stop.is_stopped() || self.poll.as_ref().is_some_and(|poll| poll.0())
    }

    /// Whether the same search from the same state would do the same.
    pub(super) fn is_repeatable(&self) -> bool {
        !self.stop.is_pondering() && (self.depth.is_some() || self.nodes.is_some())
    }

    /// Whether any good move will do, and the sooner the better: only then may a book answer.
    pub(super) fn is_timed_play(&self) -> bool {
        (self.clock.is_some() || self.move_time.is_some())
            && (self.depth, self.nodes) == (None, None)
            && self.search_moves.is_empty()
            && !self.is_analysis
    }

    /// The limits for the search, when `overhead` of each move is lost on the way.
    pub(super) fn for_search(&self, overhead: Duration) -> search::SearchLimits {
        let Self { depth, nodes, moves_to_go, .. } = *self;
        let fixed = self.move_time.map(|time| Deadlines::fixed(time, overhead));
        let on_clock = self.clock.map(|(remaining, increment)| {
            Deadlines::on_clock(Clock { remaining, increment, moves_to_go }, overhead)
        });
        let time = fixed.into_iter().chain(on_clock).reduce(Deadlines::earliest);
        let is_unlimited = depth.is_none() && nodes.is_none() && !self.is_open_ended;
        let default = is_unlimited.then(|| Deadlines::fixed(DEFAULT_MOVE_TIME, overhead));
        search::SearchLimits { depth, nodes, time: time.or(default) }
    }

    /// Those of the `legal` moves that may be chosen.
    pub(super) fn allowed<M: Copy>(&self, legal: &[M], export: impl Fn(M) -> Move) -> Vec<M> {
        let is_named = |&mv: &M| self.search_moves.iter().any(|&named| named == export(mv));
        let named: Vec<M> = legal.iter().copied().filter(is_named).collect();
        if named.is_empty() { legal.to_vec() } else { named }
    }
}

/// Ends searches from another thread, or from a search's callback. Its clones share one flag.
///
/// ```
/// use damier::{Engine, GameType, Limits, Position, Stop};
///
/// let (game, stop) = (GameType::default(), Stop::default());
/// let limits = Limits::default().until(&stop);
/// let search = move || Engine::for_game(game).think(&Position::new(game), &limits, |_| {});
/// let thread = std::thread::spawn(search);
/// stop.stop();
/// assert!(thread.join().is_ok_and(|best| best.is_some()));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<Signals>);

impl Stop {
    /// Ends every search that was given this flag, now and later. Each still returns a move.
    pub fn stop(&self) {
        self.0.stop.store(true, Relaxed);
    }

    /// Whether the flag is raised.
    pub fn is_stopped(&self) -> bool {
        self.0.stop.load(Relaxed)
    }

    /// While it is set, the search is on the opponent's time, and its deadlines wait.
    pub(crate) fn set_pondering(&self, is_pondering: bool) {
        self.0.pondering.store(is_pondering, Relaxed);
    }

    pub(crate) fn is_pondering(&self) -> bool {
        self.0.pondering.load(Relaxed)
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn signals(&self) -> &Signals {
        &self.0
    }
}
