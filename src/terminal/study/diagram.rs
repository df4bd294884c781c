//! Setting up a position of draughts. While that goes on, the board's scene holds the pieces.

use anyhow::{Result, anyhow, bail};
use ratatui::crossterm::event::KeyCode;

use super::app::App;
use crate::pdn::Pasted;
use crate::position::Position;
use crate::terminal::screen::{Input, Target, edit, step};
use crate::types::{Piece, Side, Square};

pub struct DiagramEditor {
    pub mover: Side,
    /// White's man and king, then Black's.
    pub palette: [Piece; 4],
    pub brush: usize,
}

impl App {
    pub fn edit_diagram(&mut self) -> Result<()> {
        let (game, white) = (self.game.game_type(), self.game.naming().white());
        if !game.is_draughts() {
            bail!("the editor is for draughts: paste a FEN instead");
        }
        let palette =
            [Piece::Man(white), Piece::King(white), Piece::Man(!white), Piece::King(!white)];
        let mut editor = DiagramEditor { mover: white, palette, brush: 0 };
        self.lay_out(&mut editor, &self.position.clone());
        self.board.cursor = game.squares().nth(game.squares().count() / 2 + 2);
        self.editor = Some(editor);
        Ok(())
    }

    fn lay_out(&mut self, editor: &mut DiagramEditor, position: &Position) {
        let (scene, picked) = (&mut self.board.scene, &mut self.board.picked);
        (scene.pieces, scene.moves, scene.last) = (position.pieces().collect(), Vec::new(), None);
        (editor.mover, *picked) = (position.side_to_move(), Vec::new());
    }

    /// What the editor holds, or why that is no position.
    pub fn diagram(&self, editor: &DiagramEditor) -> Result<Position, crate::Error> {
        let pieces = Vec::from_iter(self.board.scene.pieces.clone());
        Position::from_pieces(self.game.game_type(), editor.mover, &pieces)
    }

    /// It tells whether the editor stays open.
    pub fn set_up(&mut self, editor: &mut DiagramEditor, input: Input) -> Result<bool> {
        match input {
            Input::Key(key) | Input::Click(Target::Key(key)) => return self.press_in(editor, key),
            Input::Click(Target::Square(place)) => self.put_piece(editor, place),
            Input::Click(Target::Choice(brush)) => editor.brush = brush % editor.palette.len(),
            Input::Paste(text) => self.take_text(editor, &text)?,
            _ => {}
        }
        Ok(true)
    }

    fn press_in(&mut self, editor: &mut DiagramEditor, key: KeyCode) -> Result<bool> {
        let is_typing = !self.typed.is_empty();
        match key {
            KeyCode::Esc if is_typing => self.typed.clear(),
            KeyCode::Enter | KeyCode::Char(' ') if is_typing => {
                let text = std::mem::take(&mut self.typed);
                self.take_text(editor, &text)?;
            }
            KeyCode::Char(_) if is_typing => edit(&mut self.typed, key),
            KeyCode::Esc => {
                self.board.cursor = None;
                self.go_to(self.node);
                return Ok(false);
            }
            KeyCode::Enter => {
                let game =
                    self.game.restarted_at(&self.diagram(editor)?).map_err(anyhow::Error::msg)?;
                self.message = self.add_game(game).err().map(|why| why.to_string());
                return Ok(false);
            }
            KeyCode::Char(' ') => {
                self.board.cursor.into_iter().for_each(|it| self.put_piece(editor, it))
            }
            KeyCode::Tab | KeyCode::BackTab => {
                editor.brush = step(editor.brush, editor.palette.len(), key == KeyCode::Tab);
            }
            KeyCode::Char('m') => editor.mover = !editor.mover,
            KeyCode::Char('x') => self.board.scene.pieces.clear(),
            KeyCode::Char('s') => self.lay_out(editor, &Position::new(self.game.game_type())),
            KeyCode::Up => self.board.move_cursor(-1, 0),
            KeyCode::Down => self.board.move_cursor(1, 0),
            KeyCode::Left => self.board.move_cursor(0, -1),
            KeyCode::Right => self.board.move_cursor(0, 1),
            _ => edit(&mut self.typed, key),
        }
        Ok(true)
    }

    /// The piece that is already there is taken off.
    fn put_piece(&mut self, editor: &DiagramEditor, place: Square) {
        let (scene, piece) = (&mut self.board.scene, editor.palette[editor.brush]);
        if scene.game.is_playable(place) && scene.pieces.insert(place, piece) == Some(piece) {
            scene.pieces.remove(&place);
        }
    }

    /// A square's name, or a FEN.
    fn take_text(&mut self, editor: &mut DiagramEditor, text: &str) -> Result<()> {
        if let Some(place) = self.game.naming().square_named(text.trim()) {
            self.put_piece(editor, place);
            return Ok(());
        } else if !text.contains(':') {
            bail!("there is no square {}", crate::text::excerpt(text));
        }
        match self.game.read_pasted(self.node, text).map_err(anyhow::Error::msg)? {
            (Pasted::Games(games), warning) if games[0].game_type() == self.game.game_type() => {
                self.lay_out(editor, &games[0].position(games[0].root()));
                self.message = warning;
                Ok(())
            }
            _ => Err(anyhow!("that is no FEN of {}", self.game.game_type())),
        }
    }
}
