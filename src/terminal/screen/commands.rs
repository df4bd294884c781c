//! A table of commands gives their keys, the bottom line and the help.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::canvas::{BOLD, Canvas, DIM, PLAIN};
use super::{Target, frame, theme};
use crate::{GameKind, Naming};

/// A command with its key, its word in the bottom line, and its line of help. One without help
/// shares that of the command before it.
pub type Binding<C> = (C, char, &'static str, &'static str);

/// A key's name, what it does, and the key that a click on it presses.
pub type KeyHint = (String, &'static str, Option<KeyCode>);

/// Whether a move can start with this letter, which then cannot be a command.
pub fn starts_move(naming: Naming, letter: char) -> bool {
    match naming.game.kind() {
        GameKind::Draughts if naming.is_numbered() => naming.game.has_huffing() && letter == 'h',
        GameKind::Rps => "rps".contains(letter),
        _ => ('a'..char::from(b'a' + naming.game.files())).contains(&letter),
    }
}

/// The key to press for a command.
pub fn key_label(naming: Naming, key: char) -> char {
    if starts_move(naming, key) { key.to_ascii_uppercase() } else { key }
}

/// A capital always commands. So does a small letter, unless a move can start with it.
pub fn of_key<C: Copy>(bindings: &[Binding<C>], key: char, naming: Naming) -> Option<C> {
    let found = bindings.iter().find(|(_, letter, ..)| letter.eq_ignore_ascii_case(&key));
    found.filter(|_| !starts_move(naming, key)).map(|&(command, ..)| command)
}

pub fn key_hint(naming: Naming, key: char, word: &'static str) -> KeyHint {
    let key = key_label(naming, key);
    (if key == ' ' { "Space".into() } else { key.into() }, word, Some(KeyCode::Char(key)))
}

pub fn key_hints<C>(bindings: impl Iterator<Item = Binding<C>>, naming: Naming) -> Vec<KeyHint> {
    let shown = bindings.filter(|(_, _, word, _)| !word.is_empty());
    shown.map(|(_, key, word, _)| key_hint(naming, key, word)).collect()
}

/// Those of an open dialog: its `own`, then the two ways out.
pub fn dialog_hints(own: &[(&str, &'static str)]) -> Vec<KeyHint> {
    let own = own.iter().map(|&(key, word)| (key, word, None));
    let ends = [("Enter", "accept", Some(KeyCode::Enter)), ("Esc", "cancel", Some(KeyCode::Esc))];
    own.chain(ends).map(|(name, word, key)| (name.into(), word, key)).collect()
}

pub fn draw_keys(canvas: &mut Canvas, line: Rect, keys: &[KeyHint]) {
    let needed: usize = keys.iter().map(|(key, word, _)| key.width() + word.len() + 3).sum();
    let gap = if needed <= usize::from(line.width) + 2 { 2 } else { 1 };
    let mut x = line.x;
    for (label, word, key) in keys {
        let after_key = canvas.text(x, line.y, label, BOLD.fg(theme::ACCENT));
        let end = canvas.text(after_key + 1, line.y, word, DIM);
        if let Some(key) = key {
            canvas.clickable(Rect::new(x, line.y, end - x, 1), Target::Key(*key));
        }
        x = end + gap;
    }
}

/// The `other` keys and then the commands, in two columns if one would be too long.
pub fn draw_help<C>(
    canvas: &mut Canvas,
    room: Rect,
    naming: Naming,
    other: &[(&str, &'static str)],
    bindings: impl Iterator<Item = Binding<C>>,
) {
    const KEY_WIDTH: u16 = 7;
    let mut lines = Vec::from_iter(other.iter().map(|&(key, help)| (key.to_owned(), help)));
    for (_, key, word, help) in bindings {
        let name = key_hint(naming, key, word).0;
        match lines.last_mut().filter(|_| help.is_empty()) {
            Some((keys, _)) => keys.extend([" ", &name]),
            None => lines.push((name, help)),
        }
    }
    let columns = if lines.len() + 2 > room.height.into() { 2 } else { 1 };
    let widest = lines.iter().map(|(_, help)| help.width()).max().unwrap_or(0) as u16;
    let height = lines.len().div_ceil(columns.into());
    let inside = frame(canvas, room, "Keys", columns * (KEY_WIDTH + widest + 1), height as u16);
    let width = inside.width / columns;
    for (column, lines) in (0..).zip(lines.chunks(height)) {
        for ((key, help), row) in lines.iter().zip(inside.rows()) {
            let x = row.x + column * width;
            canvas.text(x, row.y, key, BOLD.fg(theme::ACCENT));
            canvas.text_within(x + KEY_WIDTH, row.y, width - KEY_WIDTH, help, PLAIN);
        }
    }
    canvas.clickable(room, Target::Key(KeyCode::Esc));
}
