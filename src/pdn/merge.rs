//! Adding the moves and notes of one game to another.

use std::collections::{HashMap, HashSet, VecDeque};

use super::tree::Step;
use super::{GameTree, NodeId, Note, tags};

/// The tags that hold notes, and not facts of which one spelling will do.
const NOTE_TAGS: [&str; 3] = ["Annotator", "Comment", "Source"];

impl GameTree {
    /// One game from two copies of it: the one with more notes, with all notes and variations of the
    /// other, and with the tags that only the other has.
    pub(crate) fn merged_with(&self, copy: &Self) -> Self {
        let is_poorer = self.note_count() < copy.note_count();
        let (richer, other) = if is_poorer { (copy, self) } else { (self, copy) };
        let mut merged = richer.clone();
        merged.graft(merged.root(), other);
        for (name, value) in other.tags().filter(|(_, value)| tags::is_known(value)) {
            let is_note = NOTE_TAGS.iter().any(|known| known.eq_ignore_ascii_case(name));
            match merged.tag(name).filter(|own| tags::is_known(own)) {
                None => merged.set_tag(name, value),
                Some(own) if is_note && !own.contains(value) => {
                    merged.set_tag(name, &format!("{own}; {value}"));
                }
                Some(_) => {}
            }
        }
        merged
    }

    /// Each move of a variation counts as one.
    fn note_count(&self) -> usize {
        let notes: usize =
            self.nodes.iter().map(|node| node.preamble.len() + node.notes.len()).sum();
        notes + self.nodes.len() - self.main_nodes().count()
    }

    /// Adds at a node all moves and notes of a game that starts there, and gives the node at which
    /// its main line ends. Only that line can lengthen this game's main line.
    pub(super) fn graft(&mut self, node: NodeId, other: &Self) -> NodeId {
        let main_steps = other.main_nodes().skip(1).map(|node| other.nodes[node.0].step.clone());
        let end = main_steps.fold(node, |node, step| self.follow_step(node, step));
        let last = self.last_node();
        let mut unseen = vec![(other.root(), node)];
        while let Some((from, mut to)) = unseen.pop() {
            let (source, target) = (&other.nodes[from.0], &mut self.nodes[to.0]);
            add_new_notes(&mut target.preamble, &source.preamble);
            add_new_notes(&mut target.notes, &source.notes);
            if to == last && other.children(from).next().is_some() {
                to = self.branch_beyond(last);
            }
            // A variation may start with the move that it stands beside, and must stay apart from
            // it. So each node here is matched with at most one.
            let mut unmatched: HashMap<Step, VecDeque<NodeId>> = HashMap::new();
            for known in self.children(to) {
                unmatched.entry(self.nodes[known.0].step.clone()).or_default().push_back(known);
            }
            for child in other.children(from) {
                let step = &other.nodes[child.0].step;
                let known = unmatched.get_mut(step).and_then(VecDeque::pop_front);
                let is_variation = to == last || self.next(to).is_some();
                let copy = known.unwrap_or_else(|| self.attach(to, step.clone(), is_variation));
                unseen.push((child, copy));
            }
        }
        end
    }

    /// Where a variation goes on from the game's last node. PDN has no place for one after the last
    /// move, so it starts by repeating that move.
    fn branch_beyond(&mut self, last: NodeId) -> NodeId {
        let (Some(parent), Some(mv)) = (self.parent(last), self.move_to(last)) else { return last };
        let known =
            self.variations(parent).iter().copied().find(|&it| self.move_to(it) == Some(mv));
        known.unwrap_or_else(|| self.attach(parent, Step::Move(mv), true))
    }
}

/// `$1` and `!` are the same note.
fn add_new_notes(notes: &mut Vec<Note>, others: &[Note]) {
    let meaning = |note: &Note| note.as_mark().map_or(note.clone(), |mark| Note::Mark(mark.into()));
    let known: HashSet<Note> = notes.iter().map(meaning).collect();
    notes.extend(others.iter().filter(|other| !known.contains(&meaning(other))).cloned());
}
