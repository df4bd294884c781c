//! Adds an analysis to its game, beside whatever notes the game had.

use super::judge::{Analysis, JudgedMove, score_text};
use crate::engine::NAME;
use crate::pdn::{GameTree, Note};

pub fn annotated(analysis: &Analysis) -> GameTree {
    let mut game = analysis.game.clone();
    let annotator = match game.tag("Annotator") {
        Some(earlier) if earlier.contains(NAME) => earlier.to_owned(),
        Some(earlier) if !earlier.is_empty() => format!("{earlier}; {NAME}"),
        _ => NAME.to_owned(),
    };
    game.set_tag("Annotator", &annotator);
    analysis.moves.iter().for_each(|judged| annotate(&mut game, judged));
    game
}

fn annotate(game: &mut GameTree, judged: &JudgedMove) {
    let notes = game.notes_mut(judged.node);
    let is_marked = notes.iter().any(|note| matches!(note, Note::Mark(_) | Note::Glyph(1..=6)));
    *notes = notes.drain(..).filter_map(without_score).collect();
    let score = score_command(judged.score);
    let Some(flaw) = &judged.flaw else { return notes.push(Note::Comment(score)) };
    if !is_marked {
        notes.insert(0, Note::Mark(flaw.severity.mark().into()));
    }
    let (name, better) = (flaw.severity.name(), game.move_text(flaw.better_line[0]));
    game.notes_mut(judged.node)
        .push(Note::Comment(format!("{score} {name}. {better} was better.")));
    let end =
        game.add_line(judged.parent, &flaw.better_line).expect("the search's lines are legal");
    game.notes_mut(end).push(Note::Comment(score_command(flaw.better_score)));
    // The comment speaks of this variation, so it goes before the author's.
    let variations = game.variations(judged.parent).to_vec();
    if let Some((&added, earlier)) = variations.split_last() {
        earlier.iter().for_each(|_| game.promote(added));
    }
}

fn score_command(score: crate::game::Score) -> String {
    format!("[%eval {}]", score_text(score).trim_start_matches('+'))
}

/// A move can have only one `[%eval]`.
fn without_score(note: Note) -> Option<Note> {
    let Note::Comment(text) = &note else { return Some(note) };
    let Some((before, rest)) = text.split_once("[%eval ") else { return Some(note) };
    let text = format!("{before}{}", rest.split_once(']').map_or(rest, |(_, after)| after));
    (!text.trim().is_empty()).then_some(Note::Comment(text))
}
