//! Adds a review to its game, beside whatever notes the game had, and takes it out again.
//!
//! Damier knows its own notes by their form: a comment that opens with a score and one of its
//! sentences, and beside it a bare line that ends in a score. Whatever a person has touched stays.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_a, is_not, tag, take_until};
use nom::combinator::{opt, value};
use nom::sequence::{delimited, preceded};

use super::{DiagramVerdict, Review, ReviewedMove, Severity};
use crate::engine::NAME;
use crate::pdn::{GameTree, NodeId, Note, notes};
use crate::position::Move;
use crate::types::Evaluation;

const SCORE: &str = "[%eval ";
const MISSED: &str = ": a missed combination";
const BETTER: &str = " was better.";
const PUNISHES: &str = " punishes it.";
const VERDICT: &str = "Damier's verdict: ";

impl Review {
    /// The game with a score after each move that has been judged, and a mark, a comment and lines
    /// at each fault. The nodes of [`Self::game`] are its nodes too.
    pub fn annotated(&self) -> GameTree {
        let mut game = self.game().clone();
        let annotator = match game.tag("Annotator") {
            Some(earlier) if earlier.contains(NAME) => earlier.to_owned(),
            Some(earlier) if !earlier.is_empty() => format!("{earlier}; {NAME}"),
            _ => NAME.to_owned(),
        };
        game.set_tag("Annotator", &annotator);
        self.moves().for_each(|reviewed| annotate(&mut game, reviewed));
        if let Some(DiagramVerdict { evaluation, words, solution }) = self.verdict() {
            let (root, score) = (game.root(), score_command(*evaluation));
            game.notes_mut(root).push(Note::Comment(format!("{score} {VERDICT}{words}.")));
            add_line(&mut game, root, solution, *evaluation);
        }
        game
    }
}

fn annotate(game: &mut GameTree, reviewed: &ReviewedMove) {
    let (naming, notes) = (game.naming(), game.notes_mut(reviewed.node));
    let mut comment = score_command(reviewed.evaluation);
    let Some(fault) = &reviewed.fault else { return notes.push(Note::Comment(comment)) };
    comment += &format!(" {}", fault.severity.name());
    match notes::mark(notes) {
        Some(_) => comment += &format!(" ({})", fault.severity.mark()),
        None => notes.insert(0, Note::Mark(fault.severity.mark().into())),
    }
    let missed = if fault.is_missed_combination { MISSED } else { "" };
    comment += &format!("{missed}. {}{BETTER}", naming.move_text(fault.better_line[0]));
    if let Some(reply) = fault.punishment() {
        comment += &format!(" {}{PUNISHES}", naming.move_text(reply));
    }
    notes.push(Note::Comment(comment));
    if fault.refutation.len() > 1 {
        add_line(game, reviewed.parent, &fault.refutation, reviewed.evaluation);
    }
    add_line(game, reviewed.parent, &fault.better_line, fault.better_evaluation);
}

/// The comment speaks of this line, so it goes before the other variations.
fn add_line(game: &mut GameTree, parent: NodeId, line: &[Move], evaluation: Evaluation) {
    let Some((&mv, rest)) = line.split_first() else { return };
    // The search's lines are legal, and checking them would replay the whole game.
    let first = game.add_move(parent, mv);
    let end = rest.iter().fold(first, |node, &mv| game.add_move(node, mv));
    game.notes_mut(end).push(Note::Comment(score_command(evaluation)));
    while game.variations(parent).iter().skip(1).any(|&other| other == first) {
        game.promote(first);
    }
}

/// White's score in men, or `#n` for a win in `n` moves. What the tables promise is `win` or `loss`.
fn score_command(evaluation: Evaluation) -> String {
    match evaluation {
        Evaluation::WinIn(plies) => format!("{SCORE}#{}]", plies.div_ceil(2)),
        Evaluation::LossIn(plies) => format!("{SCORE}#-{}]", plies.div_ceil(2)),
        other => format!("{SCORE}{}]", other.to_string().trim_start_matches('+')),
    }
}

/// One of Damier's comments.
struct OwnComment<'a> {
    /// The mark that it has put on the move.
    mark: Option<&'static str>,
    /// What a person has added to it.
    rest: &'a str,
}

/// Whether a note is a [`Review`]'s comment on a fault or a diagram, with nothing added.
pub fn is_review_comment(note: &Note) -> bool {
    own_comment(note).is_some_and(|found| found.rest.trim().is_empty())
}

fn own_comment(note: &Note) -> Option<OwnComment<'_>> {
    let score = (tag::<_, _, ()>(SCORE), take_until("] "), tag("] "));
    let [inaccuracy, mistake, blunder] = Severity::ALL.map(|found| value(found, tag(found.name())));
    let of_move = (
        alt((inaccuracy, mistake, blunder)),
        opt(delimited(tag(" ("), is_a("?!"), tag(")"))),
        (opt(tag(MISSED)), tag(". "), is_not(" "), tag(BETTER)),
        opt((tag(" "), is_not(" "), tag(PUNISHES))),
    );
    let of_move = of_move.map(|(found, in_words, ..)| in_words.is_none().then(|| found.mark()));
    let end = alt((value((), (take_until(". "), tag(". "))), value((), nom::combinator::rest)));
    let of_diagram = value(None, (tag(VERDICT), end));
    let (rest, mark) =
        preceded(score, alt((of_move, of_diagram))).parse(note.as_comment()?).ok()?;
    Some(OwnComment { mark, rest })
}

/// The game without the comments, marks and lines of any earlier review.
pub(super) fn without_review(mut game: GameTree) -> GameTree {
    let root = game.root();
    if take_comment(game.notes_mut(root))
        && let Some(solution) = game.next(root).filter(|&first| is_own_line(&game, first))
    {
        game.remove(solution);
    }
    for (node, _) in Vec::from_iter(game.main_line()) {
        if take_comment(game.notes_mut(node)) {
            let mut lines = game.variations(game.parent(node).unwrap_or(root)).to_vec();
            lines.retain(|&first| is_own_line(&game, first));
            lines.into_iter().for_each(|first| game.remove(first));
        }
        let notes = game.notes_mut(node);
        *notes = notes.drain(..).filter_map(without_score).collect();
    }
    game
}

/// Takes Damier's comment and mark from a move's notes, and tells whether they had them.
fn take_comment(notes: &mut Vec<Note>) -> bool {
    let found =
        notes.iter().enumerate().find_map(|(index, note)| Some((index, own_comment(note)?)));
    let Some((index, OwnComment { mark, rest })) = found else { return false };
    let rest = Some(rest.trim()).filter(|rest| !rest.is_empty()).map(String::from);
    notes.splice(index..=index, rest.map(Note::Comment));
    notes.retain(|note| mark.is_none() || note.as_mark() != mark);
    true
}

/// Whether a line has no note but the score at its end.
fn is_own_line(game: &GameTree, first: NodeId) -> bool {
    std::iter::successors(Some(first), |&node| game.next(node)).all(|node| {
        let is_bare = game.variations(node).is_empty() && game.preamble(node).is_empty();
        match (game.next(node), game.notes(node)) {
            (Some(_), []) => is_bare,
            (None, [last]) => is_bare && without_score(last.clone()).is_none(),
            _ => false,
        }
    })
}

/// A move can have only one score, whoever gave it.
fn without_score(note: Note) -> Option<Note> {
    let Note::Comment(text) = &note else { return Some(note) };
    let parts = notes::parts(text).flat_map(|(words, command)| [words, command]);
    let text: String =
        parts.filter(|part| !(part.starts_with(SCORE) && part.ends_with(']'))).collect();
    (!text.trim().is_empty()).then(|| Note::Comment(text.trim().into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pdn::PdnReader;
    use crate::types::score::WIN;

    fn stripped(moves: &str) -> String {
        let game = PdnReader::new(moves.as_bytes()).next().unwrap().unwrap();
        let text = without_review(game).to_string();
        text.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
    }

    #[test]
    fn wins_are_counted_in_moves() {
        let texts = [WIN - 3, 4 - WIN, -31].map(Evaluation::of).map(score_command);
        assert_eq!(texts, ["[%eval #2]", "[%eval #-2]", "[%eval -0.31]"]);
    }

    #[test]
    fn only_its_own_notes_are_taken_out() {
        assert_eq!(
            stripped(
                "1. 32-28?? {Mine} {[%eval -1.00] Blunder. 31-27 was better. Really?}
                (1. 31-27 19-23 {[%eval 0.10]}) (1. 33-28 {Solid} 19-23 {[%eval 0.10]}) (1. 34-29)
                1... 19-23? {[%clk 0:01] [%eval 0.2]} {[%eval 1.00] Mistake (?). 18-23 was better.} *"
            ),
            "1. 32-28 {Mine} {Really?} ( 1. 33-28 {Solid} 19-23 {[%eval 0.10]} ) ( 1. 34-29 ) \
             19-23? {[%clk 0:01]} *"
        );
    }
}
