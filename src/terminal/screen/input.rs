//! Keys, the mouse and pastes, in the terms of what is on the screen.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Rect;

use crate::{NodeId, Square};

// Keys held with Ctrl are passed on as function keys that no keyboard has.
/// Ctrl-U.
pub const ERASE: KeyCode = KeyCode::F(101);
/// Ctrl-W.
pub const ERASE_WORD: KeyCode = KeyCode::F(102);
/// Ctrl-S.
pub const SAVE: KeyCode = KeyCode::F(103);
/// Ctrl-Z.
pub const UNDO: KeyCode = KeyCode::F(104);

/// What a click on some part of the screen means.
#[derive(Clone, Copy)]
pub enum Target {
    Square(Square),
    Key(KeyCode),
    /// A row of the open dialog.
    Row(usize),
    /// One of the things that a pane offers.
    Choice(usize),
    Node(NodeId),
}

/// The parts of the screen that can be clicked. A later one lies over an earlier one.
pub type Hotspots = Vec<(Rect, Target)>;

pub enum Input {
    Key(KeyCode),
    Click(Target),
    /// The button was let go here, perhaps with a piece.
    Release(Square),
    /// The wheel, as the arrow key of its direction.
    Wheel(KeyCode),
    Paste(String),
}

fn control_letter(event: &Event) -> Option<char> {
    let key = event.as_key_event().filter(|key| key.kind != KeyEventKind::Release)?;
    key.code.as_char().filter(|_| key.modifiers == KeyModifiers::CONTROL)
}

pub(super) fn is_interrupt(event: &Event) -> bool {
    matches!(control_letter(event), Some('c' | 'd'))
}

impl Input {
    pub(super) fn of(event: Event, hotspots: &Hotspots) -> Option<Self> {
        if let Some(letter) = control_letter(&event) {
            return Some(Self::Key(match letter {
                'h' => KeyCode::Backspace,
                'j' => KeyCode::Enter,
                's' => SAVE,
                'u' => ERASE,
                'w' => ERASE_WORD,
                'z' => UNDO,
                _ => return None,
            }));
        }
        let mouse = match event {
            Event::Key(KeyEvent { kind: KeyEventKind::Release, .. }) => return None,
            Event::Key(key) => return Some(Self::Key(key.code)),
            Event::Paste(text) => return Some(Self::Paste(text)),
            Event::Mouse(mouse) => mouse,
            _ => return None,
        };
        let under =
            hotspots.iter().rfind(|(area, _)| area.contains((mouse.column, mouse.row).into()));
        Some(match (mouse.kind, under.map(|&(_, target)| target)) {
            (MouseEventKind::ScrollUp, _) => Self::Wheel(KeyCode::Up),
            (MouseEventKind::ScrollDown, _) => Self::Wheel(KeyCode::Down),
            (MouseEventKind::Down(MouseButton::Right), _) => Self::Key(KeyCode::Esc),
            (MouseEventKind::Down(_), Some(target)) => Self::Click(target),
            (MouseEventKind::Up(_), Some(Target::Square(place))) => Self::Release(place),
            _ => return None,
        })
    }
}
