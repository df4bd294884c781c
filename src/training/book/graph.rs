//! A book seen whole: minimax over its transpositions, and which of its exits matter most.

use crate::games::draughts::book::{Book, BookStats};
use crate::games::draughts::wide::Position;
use crate::types::{Game, Score, score};

/// A move that leaves the book.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    /// The position after it.
    pub position: Position,
    pub plies: u16,
    pub score: Score,
    /// What both sides give away on the cheapest way to it, and the cost of each ply.
    pub cost: f32,
}

pub struct Graph {
    /// For each page and each of its moves, the page that it leads to.
    links: Vec<Vec<Option<usize>>>,
    /// Every page comes after all that it leads to.
    order: Vec<usize>,
}

impl Graph {
    pub fn of(book: &Book) -> Self {
        let game = book.variant.game();
        let links = Vec::from_iter(book.pages().iter().map(|page| {
            page.entries.iter().map(|it| book.find(&game.play(&page.position, it.mv))).collect()
        }));
        let (mut is_seen, mut graph) =
            (vec![false; links.len()], Self { links, order: Vec::new() });
        (0..is_seen.len()).for_each(|page| graph.visit(page, &mut is_seen));
        graph
    }

    fn visit(&mut self, page: usize, is_seen: &mut [bool]) {
        if !std::mem::replace(&mut is_seen[page], true) {
            for entry in 0..self.links[page].len() {
                self.links[page][entry].into_iter().for_each(|next| self.visit(next, is_seen));
            }
            self.order.push(page);
        }
    }

    /// Gives each move that stays in the book the value of the position after it.
    pub fn back_up(&self, book: &mut Book) {
        for &page in &self.order {
            for (entry, link) in self.links[page].iter().enumerate() {
                if let Some(value) = link.and_then(|next| best_score(book, next)) {
                    // A win or a loss is a ply further off from here.
                    let ply = if score::is_decisive(value) { value.signum() } else { 0 };
                    book.entries_mut(page)[entry].merit = BookStats::Score(ply - value);
                }
            }
        }
    }

    /// The pages whose every move stays in the book, although the rules allow others.
    pub fn closed_pages(&self, book: &Book) -> impl Iterator<Item = usize> {
        let game = book.variant.game();
        (0..self.links.len()).filter(move |&page| {
            let links = &self.links[page];
            links.iter().all(Option::is_some)
                && links.len() < game.count_moves(&book.pages()[page].position)
        })
    }

    /// The exits that can be reached from `roots`, cheapest first.
    pub fn exits(&self, book: &Book, roots: &[Position], ply_cost: f32) -> Vec<Exit> {
        let (mut costs, mut exits) = (vec![None::<f32>; self.links.len()], Vec::new());
        roots.iter().filter_map(|root| book.find(root)).for_each(|page| costs[page] = Some(0.0));
        for &number in self.order.iter().rev() {
            let Some((so_far, best)) = costs[number].zip(best_score(book, number)) else {
                continue;
            };
            let page = &book.pages()[number];
            for (entry, link) in page.entries.iter().zip(&self.links[number]) {
                let score = entry.merit.score();
                let cost = so_far + ply_cost + (best - score) as f32;
                match *link {
                    Some(next) => costs[next] = Some(costs[next].map_or(cost, |it| it.min(cost))),
                    None => {
                        let position = book.variant.game().play(&page.position, entry.mv);
                        exits.push(Exit {
                            position,
                            plies: page.plies.saturating_add(1),
                            score,
                            cost,
                        });
                    }
                }
            }
        }
        exits.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        exits
    }
}

fn best_score(book: &Book, page: usize) -> Option<Score> {
    book.pages()[page].entries.iter().map(|entry| entry.merit.score()).max()
}
