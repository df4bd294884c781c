//! Drop-out expansion, after Thomas Lincke: every position keeps one move that leaves the book,
//! the best of those not yet followed, and the book grows where such an exit is cheapest to reach.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::graph::{Exit, Graph};
use crate::engine::DraughtsSearch;
use crate::files::FileError;
use crate::games::draughts::book::{Book, BookStats, Entry};
use crate::games::draughts::eval::DraughtsKnowledge;
use crate::games::draughts::wide::{Draughts, Position};
use crate::games::draughts::{Variant, stored};
use crate::os::files::Output;
use crate::os::progress;
use crate::search::{SearchLimits, Searcher, Signals, Task};
use crate::types::{Game, Record, score};
use crate::workers::{lock, share};

const HASH_MEGABYTES: usize = 32;
/// A round grows the book by at most a fiftieth, so that no choice rests on stale scores.
const GROWTH_DIVISOR: usize = 50;
const SAVE_INTERVAL: Duration = Duration::from_secs(2);

pub struct Builder<'a> {
    pub knowledge: &'a DraughtsKnowledge,
    /// The lines to grow from, each at its end.
    pub openings: &'a [Record<Draughts>],
    /// The size to reach.
    pub positions: usize,
    /// The nodes of each search.
    pub nodes: u64,
    /// What a ply weighs against a point given away. More makes a book wider and less deep.
    pub ply_cost: f32,
    pub threads: usize,
}

/// A position that needs one more move, and its distance from the start.
type Job = (Position, u16);

/// The book while threads add to it. It is whole at every moment, so it can be saved at any.
struct Draft {
    book: Book,
    output: Output,
    next_save: Instant,
}

impl Builder<'_> {
    /// Grows and saves the book until it is large enough or has no exit left, and gives its size.
    pub fn grow(&self, book: Book, output: Output) -> Result<usize, FileError> {
        let bar = progress::bar(self.positions as u64).with_message("positions");
        bar.set_position(book.pages().len() as u64);
        bar.reset_eta();
        let searchers =
            Vec::from_iter((0..self.threads).map(|_| Mutex::new(Searcher::new(HASH_MEGABYTES, 1))));
        let draft = Mutex::new(Draft { book, output, next_save: Instant::now() + SAVE_INTERVAL });
        let run = |jobs: Vec<Job>| {
            share(self.threads, jobs.into_iter(), |thread, jobs| {
                for job in jobs {
                    let size = self.add_move(job, &mut lock(&searchers[thread]), &draft)?;
                    bar.set_position(size as u64);
                }
                Ok(())
            })
        };

        let game = lock(&draft).book.variant.game();
        let ends = Vec::from_iter(self.openings.iter().filter_map(|line| end_of(&game, line)));
        let new_ends = unknown(&lock(&draft).book, ends.iter().copied(), usize::MAX);
        run(new_ends)?;
        self.openings.iter().for_each(|line| add_line(&mut lock(&draft).book, line));
        let roots = Vec::from_iter(ends.iter().map(|&(position, _)| position));
        loop {
            let jobs = self.next_round(&mut lock(&draft).book, &roots);
            if jobs.is_empty() {
                break;
            }
            run(jobs)?;
        }
        bar.finish_and_clear();
        lock(&draft).save()
    }

    /// First every position gets its exit, and only then are the cheapest exits followed.
    fn next_round(&self, book: &mut Book, roots: &[Position]) -> Vec<Job> {
        let (graph, game, size) = (Graph::of(book), book.variant.game(), book.pages().len());
        graph.back_up(book);
        let job = |page: usize| (book.pages()[page].position, book.pages()[page].plies);
        let closed = Vec::from_iter(graph.closed_pages(book).map(job));
        if !closed.is_empty() {
            return closed;
        }
        let is_open = |exit: &Exit| {
            Book::admits(game.variant(), &exit.position)
                && !score::is_decisive(exit.score)
                && game.has_moves(&exit.position)
        };
        let exits = graph.exits(book, roots, self.ply_cost).into_iter().filter(is_open);
        let room =
            (size / GROWTH_DIVISOR).max(2 * self.threads).min(self.positions.saturating_sub(size));
        unknown(book, exits.map(|exit| (exit.position, exit.plies)), room)
    }

    /// Adds the best of a position's moves that the book lacks, and gives the book's size.
    fn add_move(
        &self,
        (position, plies): Job,
        searcher: &mut Searcher,
        draft: &Mutex<Draft>,
    ) -> Result<usize, FileError> {
        let (variant, known) = {
            let book = &lock(draft).book;
            (book.variant, book.moves(&position))
        };
        let mut root_moves = variant.game().moves(&position).to_vec();
        root_moves.retain(|&mv| known.iter().all(|entry| entry.mv != mv));
        let limits = SearchLimits { nodes: Some(self.nodes), ..SearchLimits::default() };
        let (task, signals) = (Task { root_moves, ..Task::within(limits) }, Signals::default());
        let (knowledge, record) = (self.knowledge, &Record::new(position));
        let search = DraughtsSearch { variant, knowledge, record, task: &task };
        let found = search.run(searcher, &signals, &mut || false, &mut |_| {});
        let mv = found.best.expect("a job's position has a move that the book lacks");

        let draft = &mut *lock(draft);
        let page = draft.book.open(position, plies);
        draft.book.entries_mut(page).push(Entry { mv, merit: BookStats::Score(found.score) });
        if Instant::now() >= draft.next_save && !draft.output.is_stream() {
            draft.save()?;
        }
        Ok(draft.book.pages().len())
    }
}

impl Draft {
    fn save(&mut self) -> Result<usize, FileError> {
        let started = Instant::now();
        Graph::of(&self.book).back_up(&mut self.book);
        let (bytes, positions) = self.book.to_bytes();
        self.output.write(&bytes)?;
        // However large the book, saving takes no more than a twentieth of the time.
        self.next_save = Instant::now() + SAVE_INTERVAL.max(started.elapsed() * 20);
        Ok(positions)
    }
}

/// The first `max_count` different positions that the book lacks.
fn unknown(book: &Book, jobs: impl Iterator<Item = Job>, max_count: usize) -> Vec<Job> {
    let mut seen = HashSet::new();
    jobs.filter(|(position, _)| book.find(position).is_none() && seen.insert(*position))
        .take(max_count)
        .collect()
}

/// Whether a book can hold every position of the line.
fn fits_in_book(variant: &Variant, line: &Record<Draughts>) -> bool {
    let admits = |position| Book::admits(variant, position);
    admits(line.position()) && line.past().iter().all(|(at, _)| admits(at))
}

/// An opening's last position. It counts as a set-up if the book cannot hold the moves to it.
fn end_of(game: &Draughts, line: &Record<Draughts>) -> Option<Job> {
    let end = *line.position();
    let end = if fits_in_book(game.variant(), line) {
        end
    } else {
        stored::position(game.variant(), end.side(), stored::bitboards(&end))?
    };
    let plies = u16::try_from(line.past().len()).ok()?;
    if game.has_moves(&end) { Some((end, plies)) } else { None }
}

/// Puts in the moves that lead to an opening's end. Minimax gives them their scores.
fn add_line(book: &mut Book, line: &Record<Draughts>) {
    if !fits_in_book(book.variant, line) || book.find(line.position()).is_none() {
        return;
    }
    for (plies, &(position, mv)) in (0..).zip(line.past()) {
        let page = book.open(position, plies);
        if book.entries_mut(page).iter().all(|entry| entry.mv != mv) {
            book.entries_mut(page).push(Entry { mv, merit: BookStats::Score(score::DRAW) });
        }
    }
}
