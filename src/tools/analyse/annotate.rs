//! Adds an analysis to its game, beside whatever notes the game had.

use super::judge::{Analysis, JudgedMove, score_text};
use crate::engine::NAME;
use crate::games::draughts::pdn::{Item, PdnGame};

pub fn annotated(analysis: &Analysis) -> PdnGame {
    let mut game = analysis.game.clone();
    let annotator = match game.tag("Annotator") {
        Some(earlier) if earlier.contains(NAME) => earlier.to_owned(),
        Some(earlier) if !earlier.is_empty() => format!("{earlier}; {NAME}"),
        _ => NAME.to_owned(),
    };
    game.set_tag("Annotator", &annotator);
    // From the end, so that the places of the earlier moves hold.
    for judged in analysis.moves.iter().rev() {
        let is_note =
            |item: &&Item| matches!(item, Item::Strength(_) | Item::Glyph(_) | Item::Comment(_));
        let start = judged.item + 1;
        let old: Vec<_> = game.items[start..].iter().take_while(is_note).cloned().collect();
        game.items.splice(start..start + old.len(), notes(judged, old));
    }
    game
}

fn notes(judged: &JudgedMove, old: Vec<Item>) -> Vec<Item> {
    let is_marked = old.iter().any(|item| matches!(item, Item::Strength(_) | Item::Glyph(1..=6)));
    let mut notes: Vec<_> = old.into_iter().filter_map(without_score).collect();
    let score = score_command(judged.score);
    let Some(fault) = &judged.fault else {
        notes.push(Item::Comment(score));
        return notes;
    };
    if !is_marked {
        notes.insert(0, Item::Strength(fault.verdict.mark().into()));
    }
    let verdict = format!("{}. {} was better.", fault.verdict.name(), fault.better_line[0]);
    notes.extend([Item::Comment(format!("{score} {verdict}")), Item::Open]);
    notes.extend(fault.better_line.iter().cloned().map(Item::Move));
    notes.extend([Item::Comment(score_command(fault.better_score)), Item::Close]);
    notes
}

fn score_command(score: crate::game::Score) -> String {
    format!("[%eval {}]", score_text(score).trim_start_matches('+'))
}

/// A move can have only one `[%eval]`.
fn without_score(item: Item) -> Option<Item> {
    let Item::Comment(text) = &item else { return Some(item) };
    let Some((before, rest)) = text.split_once("[%eval ") else { return Some(item) };
    let text = format!("{before}{}", rest.split_once(']').map_or(rest, |(_, after)| after));
    (!text.trim().is_empty()).then_some(Item::Comment(text))
}
