//! Setting up a position, as a new game.

use anyhow::{Result, bail, ensure};
use ratatui::crossterm::event::KeyCode;

use super::app::App;
use crate::terminal::screen::commands::{self, Binding};
use crate::terminal::screen::{Input, Target, step};
use crate::{Board, Position, PositionEditor, Square};

#[derive(Clone, Copy)]
pub enum EditorCommand {
    Mover,
    Clear,
    Start,
}

pub const EDITOR_KEYS: [Binding<EditorCommand>; 3] = [
    (EditorCommand::Mover, 'm', "mover", ""),
    (EditorCommand::Clear, 'x', "clear", ""),
    (EditorCommand::Start, 's', "start", ""),
];

pub struct DiagramEditor {
    pub pieces: PositionEditor,
    /// The piece of the palette that a click puts down.
    pub brush: usize,
}

impl DiagramEditor {
    fn toggle(&mut self, square: Square) {
        self.pieces.toggle(square, self.pieces.palette()[self.brush]);
    }

    /// Takes a square's name or a FEN, and gives any warning.
    fn take_text(&mut self, board: &Board, text: &str) -> Result<Option<String>> {
        let (naming, text) = (board.naming(), text.trim());
        if let Some(square) = naming.square_named(text) {
            self.toggle(square);
            return Ok(None);
        }
        ensure!(text.contains([':', '/']), "there is no square {text:.20}");
        let pasted = Board::new(board.game().clone()).paste(text)?;
        match pasted.games.first().filter(|game| game.game_type() == naming.game) {
            Some(game) => self.pieces.set_position(&game.position(game.root())),
            None => bail!("that is no FEN of {}", naming.game),
        }
        Ok(pasted.warning)
    }
}

impl App {
    pub fn edit_diagram(&mut self) {
        let game = self.game().game_type();
        self.view.cursor = game.squares().nth(game.squares().count() / 2);
        self.editor =
            Some(DiagramEditor { pieces: PositionEditor::new(self.board.position()), brush: 0 });
    }

    pub fn set_up(&mut self, input: Input) -> Result<()> {
        let Some(editor) = &mut self.editor else { return Ok(()) };
        match input {
            Input::Key(key) | Input::Click(Target::Key(key)) => self.press_in_editor(key)?,
            Input::Click(Target::Square(square)) => editor.toggle(square),
            Input::Click(Target::Choice(row)) => editor.brush = row % editor.pieces.palette().len(),
            Input::Paste(text) => self.message = editor.take_text(&self.board, &text)?,
            _ => {}
        }
        Ok(())
    }

    fn press_in_editor(&mut self, key: KeyCode) -> Result<()> {
        let Some(editor) = &mut self.editor else { return Ok(()) };
        let (board, is_typing) = (&self.board, !self.typed.is_empty());
        match key {
            KeyCode::Esc if is_typing => _ = self.typed.take(),
            KeyCode::Enter | KeyCode::Char(' ') if is_typing => {
                self.message = editor.take_text(board, &self.typed.take())?;
            }
            _ if is_typing => self.typed.press(key),
            KeyCode::Esc => (self.editor, self.view.cursor) = (None, None),
            KeyCode::Enter => {
                let game = board.game().with_start(&editor.pieces.position()?);
                self.editor = None;
                self.add_games(vec![game])?;
            }
            KeyCode::Char(' ') => self.view.cursor.into_iter().for_each(|it| editor.toggle(it)),
            KeyCode::Tab | KeyCode::BackTab => {
                editor.brush =
                    step(editor.brush, editor.pieces.palette().len(), key == KeyCode::Tab);
            }
            KeyCode::Char(letter) => match commands::of_key(&EDITOR_KEYS, letter, board.naming()) {
                Some(EditorCommand::Mover) => editor.pieces.mover = !editor.pieces.mover,
                Some(EditorCommand::Clear) => editor.pieces.clear(),
                Some(EditorCommand::Start) => {
                    editor.pieces.set_position(&Position::new(board.naming().game))
                }
                None => self.typed.press(key),
            },
            KeyCode::Up => self.view.move_cursor(board, -1, 0),
            KeyCode::Down => self.view.move_cursor(board, 1, 0),
            KeyCode::Left => self.view.move_cursor(board, 0, -1),
            KeyCode::Right => self.view.move_cursor(board, 0, 1),
            _ => {}
        }
        Ok(())
    }
}
