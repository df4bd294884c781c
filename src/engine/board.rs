//! The referee and player of any board game.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::{Choice, Ending, Info, Job, Options, Player, Reason, Referee, Report, Strategy};
use crate::cpu::Baseline;
use crate::game::{Game, Knowledge, Notation, NotationError, Outcome, Record, Score, Side, score};
use crate::search::perft::{self, Cache};
use crate::search::{Method, PvLine, Searcher, Signals, Task};

/// What a family of games brings to a [`BoardPlayer`]. Making one must be cheap.
pub trait Expert<G: Game>: Send {
    type Knowledge: Knowledge<G>;

    fn knowledge(&mut self, game: &G) -> &Self::Knowledge;

    /// See [`Player::configure`].
    fn configure(&mut self, _game: &G, _options: &Options) -> Result<(), String> {
        Ok(())
    }

    /// A move found without the search, as by `Strategy learned`, or `None` to leave it to the
    /// search. `allowed` holds the moves to choose from, at least one.
    fn choose(
        &mut self,
        _game: &G,
        _record: &Record<G>,
        _allowed: &[G::Move],
        _job: &Job,
        _report: &mut dyn FnMut(Report),
    ) -> Option<G::Move> {
        None
    }

    /// See [`Player::table_value`].
    fn table_value(&mut self, _game: &G, _position: &G::Position) -> Option<Outcome> {
        None
    }

    /// See [`Player::perft`].
    fn perft(
        &self,
        game: &G,
        position: &G::Position,
        depth: u32,
        cache: Option<&Cache>,
        stop: &AtomicBool,
    ) -> Option<u64> {
        perft::count(game, position, depth, cache, stop)
    }

    /// See [`Referee::white`].
    fn white(&self, _game: &G) -> Side {
        Side::First
    }
}

pub struct BoardPlayer<G: Game, E> {
    name: String,
    game: G,
    record: Record<G>,
    expert: E,
    searcher: Searcher,
}

impl<G: Notation, E: Expert<G> + 'static> BoardPlayer<G, E> {
    pub fn boxed(name: impl Into<String>, game: G, expert: E) -> Box<dyn Player> {
        let record = Record::new(game.start());
        // `configure` gives the sizes, and nothing is allocated before it.
        Box::new(Self { name: name.into(), game, record, expert, searcher: Searcher::new(1, 1) })
    }
}

impl<G: Notation, E: Expert<G>> BoardPlayer<G, E> {
    /// The legal moves among `searchmoves`, which are all of them if it names none.
    fn wanted_moves(&self, job: &Job, report: &mut dyn FnMut(Report)) -> Vec<G::Move> {
        let mut wanted = Vec::new();
        let mut first_error = None;
        for text in &job.go.search_moves {
            match self.game.parse_move(self.record.position(), text) {
                Ok(mv) if wanted.contains(&mv) => {}
                Ok(mv) => wanted.push(mv),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        if let Some(error) = first_error {
            report(Report::Error(format!("searchmoves: {error}")));
        }
        if wanted.is_empty() { self.game.moves(self.record.position()).to_vec() } else { wanted }
    }

    /// The best move and the expected reply.
    fn search(
        &mut self,
        root_moves: Vec<G::Move>,
        job: &Job,
        report: &mut dyn FnMut(Report),
    ) -> Vec<G::Move> {
        let Options { multi_pv, skill, strategy, move_overhead_ms, .. } = *job.options;
        let method = match strategy {
            Strategy::Best => Method::Best,
            Strategy::Minimax => Method::Minimax,
            Strategy::AlphaBeta => Method::AlphaBeta,
            Strategy::Learned => {
                let name = &self.name;
                report(Report::Error(format!(
                    "Strategy learned has no model of {name} from a ModelFile: playing best"
                )));
                Method::Best
            }
            Strategy::Random | Strategy::Minasi => {
                report(Report::Error(strategy.missing_from(&self.name)));
                Method::Best
            }
        };
        let (mover, white) = (self.side(), self.white());
        let Self { game, record, expert, searcher, .. } = self;
        let knowledge = expert.knowledge(game);
        // Loading weights and clearing tables is paid from the same clock.
        let overhead = Duration::from_millis(move_overhead_ms) + job.started.elapsed();
        let limits = job.go.limits(mover, white, overhead);
        let task = Task { limits, root_moves, multi_pv, skill, seed: job.seed, method };
        let verdict = searcher.search(game, knowledge, record, &task, job.signals, &mut |line| {
            let pv = write_line(game, record.position(), line.moves);
            report(Report::Line(info(line, pv, multi_pv)));
        });
        verdict.best.into_iter().chain(verdict.ponder).collect()
    }
}

fn write_line<G: Notation>(game: &G, start: &G::Position, moves: &[G::Move]) -> Vec<String> {
    let mut position = *start;
    let write = |&mv: &G::Move| {
        let text = game.write_move(&position, mv);
        position = game.play(&position, mv);
        text
    };
    moves.iter().map(write).collect()
}

fn info<M>(line: &PvLine<M>, pv: Vec<String>, multi_pv: usize) -> Info {
    Info {
        depth: line.depth,
        selective_depth: line.selective_depth,
        rank: (multi_pv > 1).then_some(line.rank),
        score: Some(line.score),
        nodes: line.nodes,
        time: line.elapsed,
        table_hits: line.tablebase_hits,
        pv,
    }
}

impl<G: Notation, E: Expert<G>> Referee for BoardPlayer<G, E> {
    fn game(&self) -> &str {
        &self.name
    }

    fn set_start(&mut self, fen: Option<&str>) -> Result<(), NotationError> {
        let start = fen.map_or(Ok(self.game.start()), |fen| self.game.parse_position(fen))?;
        self.record = Record::new(start);
        Ok(())
    }

    fn play(&mut self, text: &str) -> Result<(), NotationError> {
        let mv = self.game.parse_move(self.record.position(), text)?;
        self.record.play(&self.game, mv);
        Ok(())
    }

    fn undo(&mut self) -> bool {
        self.record.undo().is_some()
    }

    fn plies(&self) -> usize {
        self.record.past().len()
    }

    fn last_move(&self) -> Option<String> {
        self.record.past().last().map(|(position, mv)| self.game.write_move(position, *mv))
    }

    fn legal_moves(&self) -> Vec<String> {
        let position = self.record.position();
        self.game.moves(position).iter().map(|&mv| self.game.write_move(position, mv)).collect()
    }

    fn side(&self) -> Side {
        self.game.side(self.record.position())
    }

    fn ending(&self) -> Option<Ending> {
        let outcome = self.record.outcome(&self.game)?;
        let reason = if !self.game.has_moves(self.record.position()) {
            Reason::PlayedOut
        } else if self.record.is_drawn_by_repetition(&self.game) {
            Reason::Repetition
        } else {
            Reason::MoveCount
        };
        Some(Ending { outcome, reason })
    }

    fn fen(&self) -> Option<String> {
        Some(self.game.write_position(self.record.position()))
    }

    fn diagram(&self) -> String {
        self.game.diagram(self.record.position(), self.record.past().last().map(|&(_, mv)| mv))
    }

    fn white(&self) -> Side {
        self.expert.white(&self.game)
    }
}

impl<G: Notation, E: Expert<G>> Player for BoardPlayer<G, E> {
    fn configure(&mut self, options: &Options) -> Result<(), String> {
        self.searcher.resize(options.hash_mb, options.threads);
        if options.strategy == Strategy::Best {
            self.searcher.allocate();
        }
        self.expert.configure(&self.game, options)
    }

    fn forget(&mut self) {
        self.searcher.clear();
    }

    fn think(&mut self, job: &Job, report: &mut dyn FnMut(Report)) -> Option<Choice> {
        if !self.game.has_moves(self.record.position()) {
            return None;
        }
        let wanted = self.wanted_moves(job, report);
        let chosen = match job.options.strategy {
            Strategy::Random => wanted.choose(&mut ChaCha8Rng::seed_from_u64(job.seed)).copied(),
            _ => self.expert.choose(&self.game, &self.record, &wanted, job, report),
        };
        let line = chosen.map_or_else(|| self.search(wanted, job, report), |mv| vec![mv]);
        let mut line = write_line(&self.game, self.record.position(), &line).into_iter();
        Some(Choice { best: line.next()?, ponder: line.next() })
    }

    fn evaluate(&mut self) -> Score {
        let (game, position) = (&self.game, self.record.position());
        if !game.has_moves(position) {
            return score::of_outcome(game.final_outcome(position), game.side(position), 0);
        }
        self.expert.knowledge(game).evaluate(Baseline, game, position)
    }

    fn perft(&mut self, depth: u32, cache: Option<&Cache>, signals: &Signals) -> Option<u64> {
        self.expert.perft(&self.game, self.record.position(), depth, cache, &signals.stop)
    }

    fn table_value(&mut self) -> Option<Outcome> {
        self.expert.table_value(&self.game, self.record.position())
    }
}
