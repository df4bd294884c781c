//! Serves one command at a time.

use std::time::Instant;

use super::board::Stones;
use super::command::{Command, Owner, Point};
use super::settings::Settings;
use super::swap2;
use crate::engine::{Engine, Limits, Line, Report, Stop};
use crate::games::gomoku::{Gomoku, Rule};
use crate::games::grid::Size;
use crate::position::{Move, Position};
use crate::protocol::native::{Info, Reply};
use crate::text::printable;

pub struct Brain {
    engine: Engine,
    settings: Settings,
    /// `None` before `START`.
    stones: Option<Stones>,
    /// Lines that wait for the next answer, since a manager reads nothing after `INFO`.
    messages: Vec<String>,
}

/// More complaints than this about `INFO` lines are not kept.
const MAX_MESSAGES: usize = 20;

fn point_of(mv: Move, size: Size) -> Point {
    Point::of(mv.path()[0], size)
}

impl Brain {
    /// It starts with the engine's options, and with its rule if its game is gomoku.
    pub fn new(engine: Engine) -> Self {
        let rule = engine.game_type().gomoku_rules().map_or(Rule::Freestyle, |game| game.rule());
        let settings = Settings::new(rule, engine.options().clone());
        Self { engine, settings, stones: None, messages: Vec::new() }
    }

    /// The lines that answer a command. Its time runs from when it `arrived`.
    pub fn serve(&mut self, command: Command, arrived: Instant, stop: &Stop) -> Vec<String> {
        let limits = Limits { stop: stop.clone(), ..self.settings.limits(arrived.elapsed()) };
        let is_turn = matches!(
            command,
            Command::Begin | Command::Turn(_) | Command::Board(_) | Command::Swap2(_)
        );
        let answer = match command {
            Command::Info { key, value } => {
                if let Err(cause) = self.settings.set(&key, &value) {
                    self.remark(format!("INFO {key} is not used: {cause}"));
                }
                return Vec::new();
            }
            Command::Stop | Command::End => return Vec::new(),
            Command::Start { columns, rows } => self.start(rows.into(), columns.into()),
            Command::Restart => {
                self.stones().map(|it| it.size).and_then(|it| self.start(it.rows, it.columns))
            }
            Command::Begin => self.begin(&limits),
            Command::Turn(point) => {
                self.add(point, Owner::Opponent).and_then(|_| self.play(&limits))
            }
            Command::Play(point) => self.add(point, Owner::Brain),
            Command::TakeBack(point) => {
                self.stones().and_then(|it| it.remove(point)).map(|()| "OK".into())
            }
            Command::Board(stones) => self.set_up(stones).and_then(|()| self.play(&limits)),
            Command::Swap2(points) => self.swap2(points, stop),
            Command::About => {
                let version = env!("CARGO_PKG_VERSION");
                Ok(format!(
                    "name=\"Damier\", version=\"{version}\", author=\"{}\"",
                    crate::engine::AUTHOR
                ))
            }
            Command::Unknown(word) => Ok(format!("UNKNOWN {word} is no command that Damier knows")),
            Command::Malformed(cause) => Err(cause),
        };
        let answer = answer.unwrap_or_else(|cause| format!("ERROR {}", printable(&cause)));
        if !is_turn {
            return vec![answer];
        }
        self.settings.spend(arrived.elapsed());
        self.messages.drain(..).chain([answer]).collect()
    }

    fn remark(&mut self, text: String) {
        if self.messages.len() < MAX_MESSAGES {
            self.messages.push(format!("MESSAGE {}", printable(&text)));
        }
    }

    fn stones(&mut self) -> Result<&mut Stones, String> {
        self.stones.as_mut().ok_or_else(|| "there is no board: send START first".into())
    }

    fn start(&mut self, rows: usize, columns: usize) -> Result<String, String> {
        let game = Gomoku::new(rows, columns, self.settings.rule).map_err(|it| it.to_string())?;
        if self.stones.replace(Stones::new(game.size())).is_some() {
            self.settings.time_left = None;
        }
        self.engine.new_game();
        Ok("OK".into())
    }

    fn add(&mut self, point: Point, owner: Owner) -> Result<String, String> {
        self.stones()?.add(point, owner).map(|()| point.to_string())
    }

    /// After an error the board is as it was.
    fn set_up(&mut self, stones: impl IntoIterator<Item = (Point, Owner)>) -> Result<(), String> {
        let mut board = Stones::new(self.stones()?.size);
        stones.into_iter().try_for_each(|(point, owner)| board.add(point, owner))?;
        self.stones = Some(board);
        Ok(())
    }

    fn begin(&mut self, limits: &Limits) -> Result<String, String> {
        if !self.stones()?.is_empty() {
            return Err("BEGIN needs an empty board: send RESTART first".into());
        }
        self.play(limits)
    }

    /// The position, with the engine's options set for it.
    fn position(&mut self) -> Result<Position, String> {
        if let Err(error) = self.engine.set_options(self.settings.options()) {
            self.remark(error.to_string());
        }
        let rule = self.settings.rule;
        self.stones()?.position(rule)
    }

    /// The best move and its line, which a message shows.
    fn think(&mut self, limits: &Limits) -> Result<(Point, Option<Line>), String> {
        let (position, size, mut warnings) = (self.position()?, self.stones()?.size, Vec::new());
        let best = self.engine.think(&position, limits, |report| {
            if let Report::Warning(error) = report {
                warnings.push(error.to_string());
            }
        });
        warnings.into_iter().for_each(|warning| self.remark(warning));
        let best = best.ok_or("the game is over")?;
        let line = best.lines.into_iter().next();
        if let Some(Line {
            depth, selective_depth, evaluation: score, nodes, time, ref pv, ..
        }) = line
        {
            let pv = pv.iter().map(|&mv| point_of(mv, size).to_string()).collect();
            let info = Info { depth, selective_depth, score, nodes, time, pv, ..Info::default() };
            self.messages.push(format!("MESSAGE {}", Reply::Info(info)));
        }
        Ok((point_of(best.mv, size), line))
    }

    fn play(&mut self, limits: &Limits) -> Result<String, String> {
        let (point, _) = self.think(limits)?;
        self.add(point, Owner::Brain)
    }

    /// Places the first three stones; or, given three or five, takes Black or moves as White.
    fn swap2(&mut self, points: Vec<Point>, stop: &Stop) -> Result<String, String> {
        if ![0, 3, 5].contains(&points.len()) {
            return Err(format!("SWAP2BOARD takes 0, 3 or 5 stones, not {}", points.len()));
        }
        let searches = if points.is_empty() { swap2::SEARCHED } else { 1 };
        let limits = Limits { stop: stop.clone(), ..self.settings.swap2_limits(searches) };
        self.set_up(
            points.iter().copied().zip([Owner::Opponent, Owner::Brain].into_iter().cycle()),
        )?;
        if points.is_empty() {
            let (game, size) = (self.position()?.game_type(), self.stones()?.size);
            let opening =
                swap2::opening(&mut self.engine, game, &limits).ok_or("no opening was found")?;
            let points = opening.history().map(|mv| point_of(mv, size).to_string());
            return Ok(Vec::from_iter(points).join(" "));
        }
        let (point, line) = self.think(&limits)?;
        let is_behind = line.and_then(|line| line.evaluation).is_some_and(|it| it.score() < 0);
        if is_behind { Ok("SWAP".into()) } else { self.add(point, Owner::Brain) }
    }
}
