//! History matching: what followed the longest ending of the history that has occurred before.
//!
//! A suffix automaton finds that ending in amortised constant time. Its suffix links form a tree in
//! which the ending's occurrences are exactly the subtree below it. Summing a subtree for every
//! question, or updating every ancestor for every round, would be quadratic against a repetitive
//! opponent; so each state keeps its sum, and only the stale part of a subtree is summed again.

use super::throw::Round;

/// The empty string's state. It is nobody's successor or child, so in those fields it means none.
const ROOT: u32 = 0;

/// The rounds that followed the occurrences of some string.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sequels {
    pub ours: [u32; 3],
    pub theirs: [u32; 3],
    /// The most recent of them, after the number of symbols that came before it.
    latest: Option<(u32, Round)>,
}

impl Sequels {
    fn single(symbols_before: u32, round: Round) -> Self {
        let mut sequels = Self { latest: Some((symbols_before, round)), ..Self::default() };
        sequels.ours[round.ours.index()] = 1;
        sequels.theirs[round.theirs.index()] = 1;
        sequels
    }

    fn add(&mut self, other: &Self) {
        for throw in 0..3 {
            self.ours[throw] += other.ours[throw];
            self.theirs[throw] += other.theirs[throw];
        }
        self.latest = self.latest.max(other.latest);
    }

    pub fn latest(&self) -> Option<Round> {
        self.latest.map(|(_, round)| round)
    }
}

/// The strings that end at one same set of places in the history.
#[derive(Clone, Copy)]
struct State<const SYMBOLS: usize> {
    next: [u32; SYMBOLS],
    /// The length of the longest of the strings.
    length: u32,
    /// The suffix link: the state of the longest suffix that also ends somewhere else.
    parent: u32,
    first_child: u32,
    sibling: u32,
    /// The round that came next, if this state was once the whole history.
    followed_by: Option<Round>,
    /// The sum over the subtree, unless `stale`. The parent of a stale state is stale too.
    sequels: Sequels,
    stale: bool,
}

impl<const SYMBOLS: usize> State<SYMBOLS> {
    fn new(length: u32) -> Self {
        Self {
            next: [ROOT; SYMBOLS],
            length,
            parent: ROOT,
            first_child: ROOT,
            sibling: ROOT,
            followed_by: None,
            sequels: Sequels::default(),
            stale: false,
        }
    }
}

/// A history, spelled in an alphabet of `SYMBOLS` symbols.
pub struct Matcher<const SYMBOLS: usize> {
    states: Vec<State<SYMBOLS>>,
    whole: u32,
    /// Stands in for recursion, as the tree can be as deep as the history is long.
    stack: Vec<u32>,
    #[cfg(test)]
    sums_taken: usize,
}

impl<const SYMBOLS: usize> Default for Matcher<SYMBOLS> {
    fn default() -> Self {
        Self {
            states: vec![State::new(0)],
            whole: ROOT,
            stack: Vec::new(),
            #[cfg(test)]
            sums_taken: 0,
        }
    }
}

impl<const SYMBOLS: usize> Matcher<SYMBOLS> {
    /// Appends a round, which this history spells as `symbols`.
    pub fn observe(&mut self, round: Round, symbols: &[usize]) {
        let mut state = self.whole;
        self.at(state).followed_by = Some(round);
        while state != ROOT && !self.at(state).stale {
            self.at(state).stale = true;
            state = self.at(state).parent;
        }
        for &symbol in symbols {
            self.append(symbol);
        }
    }

    /// What followed the earlier occurrences of the longest ending that has any.
    pub fn sequels(&mut self) -> Sequels {
        let ending = self.at(self.whole).parent;
        self.refresh(ending);
        self.at(ending).sequels
    }

    fn at(&mut self, state: u32) -> &mut State<SYMBOLS> {
        &mut self.states[state as usize]
    }

    fn insert(&mut self, state: State<SYMBOLS>) -> u32 {
        self.states.push(state);
        self.states.len() as u32 - 1
    }

    fn append(&mut self, symbol: usize) {
        let mut suffix = self.whole;
        let length = self.at(suffix).length + 1;
        let whole = self.insert(State::new(length));
        self.whole = whole;
        while self.at(suffix).next[symbol] == ROOT {
            self.at(suffix).next[symbol] = whole;
            if suffix == ROOT {
                return self.adopt(ROOT, whole);
            }
            suffix = self.at(suffix).parent;
        }
        let mut repeated = self.at(suffix).next[symbol];
        if self.at(repeated).length != self.at(suffix).length + 1 {
            repeated = self.split(suffix, symbol);
        }
        self.adopt(repeated, whole);
    }

    /// Gives a state of their own to `suffix` plus `symbol` and the shorter strings that shared one
    /// with it, as they now end at one more place than the longer ones.
    fn split(&mut self, mut suffix: u32, symbol: usize) -> u32 {
        let longer = self.at(suffix).next[symbol];
        let copy = State {
            length: self.at(suffix).length + 1,
            first_child: ROOT,
            followed_by: None,
            ..*self.at(longer)
        };
        let shorter = self.insert(copy);
        self.replace_child(copy.parent, longer, shorter);
        self.adopt(shorter, longer);
        while self.at(suffix).next[symbol] == longer {
            self.at(suffix).next[symbol] = shorter;
            suffix = self.at(suffix).parent;
        }
        shorter
    }

    fn adopt(&mut self, parent: u32, child: u32) {
        self.at(child).parent = parent;
        self.at(child).sibling = std::mem::replace(&mut self.at(parent).first_child, child);
    }

    fn replace_child(&mut self, parent: u32, old: u32, new: u32) {
        let mut child = self.at(parent).first_child;
        if child == old {
            self.at(parent).first_child = new;
            return;
        }
        while self.at(child).sibling != old {
            child = self.at(child).sibling;
        }
        self.at(child).sibling = new;
    }

    fn children(&self, parent: u32) -> impl Iterator<Item = (u32, &State<SYMBOLS>)> {
        let entry = |id: u32| (id != ROOT).then(|| (id, &self.states[id as usize]));
        let first = entry(self.states[parent as usize].first_child);
        std::iter::successors(first, move |(_, child)| entry(child.sibling))
    }

    /// Sums the stale states below `top` again, children before parents.
    fn refresh(&mut self, top: u32) {
        if self.at(top).stale {
            self.stack.push(top);
        }
        while let Some(&state) = self.stack.last() {
            let stale_child = self.children(state).find(|(_, child)| child.stale);
            if let Some((child, _)) = stale_child {
                self.stack.push(child);
            } else {
                self.stack.pop();
                self.sum(state);
            }
        }
    }

    fn sum(&mut self, state: u32) {
        let State { length, followed_by, .. } = *self.at(state);
        let mut sum = followed_by.map(|round| Sequels::single(length, round)).unwrap_or_default();
        self.children(state).for_each(|(_, child)| sum.add(&child.sequels));
        self.at(state).sequels = sum;
        self.at(state).stale = false;
        #[cfg(test)]
        {
            self.sums_taken += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::super::throw::Throw;
    use super::*;

    /// The definition, followed to the letter.
    fn by_scanning(rounds: &[Round], text: &[usize]) -> Sequels {
        let mut longest = Sequels::default();
        for length in 1..text.len() {
            let mut found = Sequels::default();
            for (index, &round) in rounds.iter().enumerate() {
                if text[..2 * index].ends_with(&text[text.len() - length..]) {
                    found.add(&Sequels::single(2 * index as u32, round));
                }
            }
            if found.latest.is_none() {
                break;
            }
            longest = found;
        }
        longest
    }

    #[test]
    fn agrees_with_a_scan_of_the_history() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for game in 0..60 {
            let (mut rounds, mut text) = (Vec::new(), Vec::new());
            let mut matcher = Matcher::<6>::default();
            let (period, noise) = (1 + game % 5, [1.0, 0.3, 0.05][game % 3]);
            for index in 0..80 {
                let [ours, theirs] = [(); 2].map(|()| Throw::ALL[rng.random_range(0..3)]);
                let fresh = index < period || rng.random_bool(noise);
                let round = if fresh { Round { ours, theirs } } else { rounds[index - period] };
                let symbols = [round.ours.index(), 3 + round.theirs.index()];
                rounds.push(round);
                text.extend(symbols);
                matcher.observe(round, &symbols);
                if rng.random_bool(0.7) {
                    assert_eq!(matcher.sequels(), by_scanning(&rounds, &text), "game {game}");
                }
            }
        }
    }

    #[test]
    fn takes_a_few_sums_a_round_however_repetitive_the_history() {
        const ROUNDS: usize = 20_000;
        let mut rng = ChaCha8Rng::seed_from_u64(2);
        let runs = |lengths: Vec<usize>| -> Vec<usize> {
            lengths.into_iter().flat_map(|run| std::iter::repeat_n(0, run).chain([1])).collect()
        };
        let histories = [
            ("constant", vec![0; ROUNDS]),
            ("random", (0..ROUNDS).map(|_| rng.random_range(0..3)).collect()),
            ("Thue-Morse", (0..ROUNDS).map(|n| n.count_ones() as usize % 2).collect()),
            ("growing runs", runs([ROUNDS / 2].into_iter().chain(1..150).collect())),
            ("shrinking runs", runs((1..200).rev().collect())),
        ];
        for (name, history) in histories {
            let mut matcher = Matcher::<3>::default();
            for &symbol in &history {
                matcher.observe(Round::default(), &[symbol]);
                matcher.sequels();
            }
            let sums = matcher.sums_taken;
            assert!(sums < 6 * history.len(), "{name}: {sums} sums");
        }
    }
}
