//! What the letters do.

use anyhow::{Context, Result, bail, ensure};

use super::app::App;
use super::dialog::{Action, Dialog, Field};
use super::saving::Part;
use crate::terminal::screen::commands::Binding;
use crate::terminal::screen::step;
use crate::{BoardError, Engine, GameType, Move, Note};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Mistake,
    GoTo,
    Scroll(isize),
    Select { forward: bool },
    PlayMove,
    PlayLine,
    Lines(isize),
    Engine,
    Openings,
    Analyse,
    PlayOn,
    Comment,
    Mark,
    Promote,
    Delete,
    Undo,
    Tags,
    List,
    Page { forward: bool },
    New,
    Diagram,
    Paste,
    Reveal,
    Hint,
    Flip,
    Theme,
    Save,
    Load,
    Help,
    Quit,
}

/// A FEN starts with `W` or `B`, so neither is a command.
pub const COMMANDS: [Binding<Command>; 34] = [
    (Command::Mistake, 'm', "mistake", "Go to the next mistake"),
    (Command::GoTo, 'g', "", "Go to a move by its number"),
    (Command::Scroll(-3), '<', "", "Scroll the moves"),
    (Command::Scroll(3), '>', "", ""),
    (Command::Select { forward: true }, 'j', "", "Select a line of the pane"),
    (Command::Select { forward: false }, 'k', "", ""),
    (Command::PlayMove, ' ', "", "Play its first move"),
    (Command::PlayLine, 'p', "play line", "Play it out as a variation"),
    (Command::Lines(1), '+', "", "More or fewer lines"),
    (Command::Lines(-1), '-', "", ""),
    (Command::Engine, 'e', "", "Stop or start the engine"),
    (Command::Openings, 'o', "opening", "Show book and played moves"),
    (Command::Analyse, 'a', "", "Mark all the game's mistakes"),
    (Command::PlayOn, 'y', "", "Play on against the engine"),
    (Command::Comment, 'c', "comment", "Comment on the move"),
    (Command::Mark, '!', "", "Mark it, as with ! or ??"),
    (Command::Promote, 'r', "", "Promote this variation"),
    (Command::Delete, 'x', "", "Delete the move, or the game"),
    (Command::Undo, 'u', "", "Undo an edit"),
    (Command::Tags, 'i', "", "Edit the names and the result"),
    (Command::List, '/', "games", "List and filter the games"),
    (Command::Page { forward: false }, '[', "", "The game before, or the next"),
    (Command::Page { forward: true }, ']', "", ""),
    (Command::New, 'n', "", "Add a new game"),
    (Command::Diagram, 'd', "", "Set up a diagram; see its FEN"),
    (Command::Paste, ':', "", "Type a FEN or moves, or paste"),
    (Command::Reveal, 'v', "", "Hide or view the solution"),
    (Command::Hint, 'h', "", "A hint while it is hidden"),
    (Command::Flip, 'f', "", "Flip; change the colours"),
    (Command::Theme, 't', "", ""),
    (Command::Save, 's', "save", "Save, or load another file"),
    (Command::Load, 'l', "", ""),
    (Command::Help, '?', "help", "Show this help"),
    (Command::Quit, 'q', "quit", "Leave"),
];

impl Command {
    /// Whether it would give away a solution that is hidden.
    fn needs_the_moves(self) -> bool {
        use Command::*;
        matches!(
            self,
            Mistake
                | GoTo
                | PlayMove
                | PlayLine
                | Engine
                | Openings
                | Analyse
                | Comment
                | Mark
                | Promote
        )
    }
}

impl App {
    pub fn refuse_while_hidden(&self) -> Result<()> {
        ensure!(self.attempt.is_none(), "make a move, or press v to view the solution");
        Ok(())
    }

    pub fn command(&mut self, command: Command) -> Result<()> {
        if command.needs_the_moves() {
            self.refuse_while_hidden()?;
        }
        match command {
            Command::Mistake => self.go_to_mistake()?,
            Command::GoTo => self.ask(Field::MoveNumber, "Go to move, as in 12 or 12...", ""),
            Command::Scroll(rows) => *self.scroll.get_mut() += rows,
            Command::Select { forward } => {
                let count = self.choices().len().max(1);
                self.selected = step(self.selected.min(count - 1), count, forward);
            }
            Command::PlayMove if self.openings.is_some() => {
                self.follow_opening(self.chosen_line()?[0])?
            }
            Command::PlayMove => self.board.play(self.chosen_line()?[0])?,
            Command::PlayLine => {
                self.board.play_line(&self.chosen_line()?)?;
                self.message = Some("The line is in the game now: → steps through it.".into());
            }
            Command::Lines(more) => self.analyst.add_lines(more),
            Command::Engine if self.openings.is_some() => {
                (self.openings, self.analyst.is_on, self.selected) = (None, true, 0)
            }
            Command::Engine => self.analyst.is_on ^= true,
            Command::Openings => {
                self.selected = 0;
                self.show_openings(self.openings.is_none());
            }
            Command::Analyse => self.start_review()?,
            Command::PlayOn if self.board.position().ending().is_some() => {
                bail!(BoardError::GameOver)
            }
            Command::PlayOn => self.wants_to_play = true,
            Command::Comment => self.ask(Field::Comment, "Comment", &self.board.comment()),
            Command::Mark => self.ask_for_mark()?,
            Command::Promote => self.board.promote()?,
            Command::Delete => self.delete()?,
            Command::Undo => self.undo()?,
            Command::Tags => self.ask_for_tag(),
            Command::List => self.open_list(),
            Command::Page { forward } => self.turn_page(forward)?,
            Command::New => {
                let own = self.game().game_type();
                let others = GameType::all().filter(|&game| game != own && !game.is_simultaneous());
                self.offer(
                    "New game",
                    [own].into_iter().chain(others).map(|it| (it.to_string(), Action::New(it))),
                );
            }
            Command::Diagram => self.edit_diagram(),
            Command::Paste => self.ask(Field::Paste, "A FEN, or moves", ""),
            Command::Reveal if self.attempt.is_some() => self.show_solution(),
            Command::Reveal => self.hide(),
            Command::Hint => self.give_hint()?,
            Command::Flip => self.view.is_flipped ^= self.game().game_type().is_draughts(),
            Command::Theme => self.settings.theme = self.settings.theme.next(),
            Command::Save => self.ask_where_to_save(Part::All),
            Command::Load => self.ask(Field::Load, "Load", ""),
            Command::Help => self.dialog = Some(Dialog::Help),
            Command::Quit => self.ask_before_leaving(),
        }
        Ok(())
    }

    /// Before the first move it is the whole game that goes.
    fn delete(&mut self) -> Result<()> {
        if self.board.node() == self.game().root() {
            let choices = [("Delete it", Action::DeleteGame), ("Keep it", Action::Nothing)];
            self.offer("Delete this game?", choices);
            return Ok(());
        }
        self.refuse_while_hidden()?;
        self.board.delete()?;
        self.message = Some("Deleted, with all that followed. Press u to undo.".into());
        Ok(())
    }

    /// A game that nobody has marked is analysed first.
    fn go_to_mistake(&mut self) -> Result<()> {
        match self.board.next_mistake() {
            Some(node) => self.board.go_to(node),
            None if self.review.is_some() => {}
            None if self
                .game()
                .tag("Annotator")
                .is_some_and(|names| names.contains(Engine::NAME)) =>
            {
                bail!("no move is marked as a mistake");
            }
            None => self.start_review()?,
        }
        Ok(())
    }

    fn chosen_line(&self) -> Result<Vec<Move>> {
        let line = self.choices().into_iter().take(self.selected + 1).next_back();
        Ok(line.context("the pane has no line to play")?.moves)
    }

    fn ask_for_mark(&mut self) -> Result<()> {
        const MEANINGS: [&str; 6] =
            ["good", "a mistake", "brilliant", "a blunder", "interesting", "dubious"];
        self.game().move_to(self.board.node()).context("go to the move to mark")?;
        let marks = Note::MARKS.into_iter().zip(MEANINGS);
        let marks =
            marks.map(|(mark, meaning)| (format!("{mark:<3}{meaning}"), Action::Mark(Some(mark))));
        self.offer("Mark", marks.chain([("   no mark".into(), Action::Mark(None))]));
        Ok(())
    }

    fn ask_for_tag(&mut self) {
        let row = |name| {
            (format!("{name:<8}{}", self.game().tag(name).unwrap_or_default()), Action::Tag(name))
        };
        self.offer(
            "Edit which?",
            ["White", "Black", "Result", "Event", "Site", "Date", "Round"].map(row),
        );
    }
}
