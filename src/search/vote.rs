//! The choice among the threads' results.

use super::SearchResult;
use super::thread::Pv;
use crate::types::Score;
use crate::types::score::is_decisive;

/// What a thread's vote is worth, for each ply of its depth, when it has the lowest score.
const BASE_VOTE: Score = 5;

/// A thread's best line when it stopped, and its last whole iteration.
pub struct Verdict<M> {
    pub line: Pv<M>,
    pub score: Score,
    pub depth: u32,
}

impl<M: Copy> Verdict<M> {
    pub fn result(&self, nodes: u64) -> SearchResult<M> {
        SearchResult::of_line(&self.line, self.score, self.depth, nodes)
    }
}

/// A helper's verdict, if its move wins the vote. Deeper searches and higher scores weigh more.
/// A proof is not voted on: the main thread's stands, and so does a helper's win.
pub fn overruling<'v, M: PartialEq>(
    main: &Verdict<M>,
    helpers: &'v [Verdict<M>],
) -> Option<&'v Verdict<M>> {
    if is_decisive(main.score) {
        return None;
    }
    let voters = || helpers.iter().filter(|it| it.depth > 0 && it.line.len() > 1);
    if voters().any(|it| is_decisive(it.score)) {
        return voters()
            .filter(|it| is_decisive(it.score) && it.score > 0)
            .max_by_key(|it| it.score);
    }
    let lowest = voters().map(|it| it.score).fold(main.score, Score::min);
    let weight = |it: &Verdict<M>| i64::from(it.score - lowest + BASE_VOTE) * i64::from(it.depth);
    let votes = |candidate: &Verdict<M>| -> i64 {
        let agrees = |it: &&Verdict<M>| it.line.first() == candidate.line.first();
        voters().map(|it| it as &Verdict<M>).chain([main]).filter(agrees).map(weight).sum()
    };
    voters().max_by_key(|it| (votes(it), weight(it))).filter(|it| votes(it) > votes(main))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::score::WIN;

    fn chosen(threads: &[(char, Score, u32)]) -> char {
        let verdict =
            |&(mv, score, depth)| Verdict { line: Pv::from_iter([mv, 'z']), score, depth };
        let all = Vec::from_iter(threads.iter().map(verdict));
        overruling(&all[0], &all[1..]).unwrap_or(&all[0]).line[0]
    }

    #[test]
    fn depth_score_and_numbers_count_and_a_proof_decides() {
        assert_eq!(chosen(&[('a', 10, 12), ('b', 10, 12)]), 'a');
        assert_eq!(chosen(&[('a', 10, 12), ('b', 10, 13)]), 'b');
        assert_eq!(chosen(&[('a', 10, 12), ('b', 20, 11)]), 'b');
        assert_eq!(chosen(&[('a', 10, 12), ('b', 10, 13), ('a', 10, 11)]), 'a');
        assert_eq!(chosen(&[('a', 10, 12), ('b', 90, 0)]), 'a');
        assert_eq!(chosen(&[('a', 900, 30), ('b', WIN - 9, 9)]), 'b');
        assert_eq!(chosen(&[('a', WIN - 21, 9), ('b', 900, 30)]), 'a');
    }
}
