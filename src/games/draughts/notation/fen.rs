//! PDN's FEN, such as `W:W31-50:B1-20`, with two more fields for what it cannot carry:
//! `:X23,28` lists the pieces open to a huff, and `:M47=2` counts a Frisian king's moves in a row.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take, take_till};
use nom::character::complete::{char, multispace0, one_of, u16, u32};
use nom::combinator::{all_consuming, consumed, opt, recognize};
use nom::multi::{many0, separated_list1};
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::grammar::{Label, Parsed, label};
use super::{Layout, excerpt, foreign_letter};
use crate::error::FenFault::{KingCount, Syntax};
use crate::error::{Error, FenFault};
use crate::games::draughts::board::SquareIndex;
use crate::games::draughts::position::KingStreak;
use crate::games::draughts::wide::{Bitboard, Position};
use crate::games::draughts::{self, Colour, Variant, Word};
use crate::types::{Piece, Side, Square};

/// A position read from a game file, with what had to be mended or guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub position: Position,
    /// The men that stood on their crowning row, and are now kings.
    pub crowned: Bitboard,
    /// The FEN had `?` for the mover, so the first player was taken.
    pub side_unknown: bool,
    /// lidraughts' `:F24`.
    pub move_number: Option<u32>,
}

impl Setup {
    /// The squares of [`Self::crowned`].
    pub fn crowned_squares(&self) -> impl Iterator<Item = SquareIndex> {
        self.crowned.squares()
    }
}

impl Variant {
    pub fn parse_fen<W: Word>(&self, fen: &str) -> Result<draughts::Position<W>, Error> {
        Ok(self.strictly(self.parse_setup(self.layout(), fen)?)?.cast())
    }

    /// A position from its men and kings.
    pub fn set_up(&self, mover: Side, pieces: &[(Square, Piece)]) -> Result<Position, Error> {
        let mut reader = FenReader::new(self, self.layout());
        for &(square, piece) in pieces {
            let at = self.bit_index(square).ok_or(FenFault::UnplayableSquare(square))?;
            match piece {
                Piece::Man(side) => reader.put(side, at, false)?,
                Piece::King(side) => reader.put(side, at, true)?,
                _ => return Err(FenFault::ForeignPiece(square).into()),
            }
        }
        self.strictly(reader.finish(Some(mover))?)
    }

    fn strictly(&self, setup: Setup) -> Result<Position, Error> {
        let fault = if setup.side_unknown {
            Syntax("the side to move is ?, not W or B".to_owned())
        } else if let Some(&square) = self.layout().ascending(setup.crowned).first() {
            FenFault::ManOnCrowningRow(self.square_name(square))
        } else {
            return Ok(setup.position);
        };
        Err(fault.into())
    }

    /// Reads a FEN as game files have them, forgiving what [`Setup`] reports.
    pub fn parse_setup(&self, layout: Layout, fen: &str) -> Result<Setup, Error> {
        FenReader::new(self, layout).read(fen).map_err(Error::bad_fen)
    }

    pub fn write_fen<W: Word>(&self, position: &draughts::Position<W>) -> String {
        self.layout().write_fen(&position.cast())
    }
}

impl Layout {
    pub fn write_fen(self, position: &Position) -> String {
        let mut fen = String::from(self.colour(position.side()).letter());
        let mut streaks = Vec::new();
        for colour in Colour::BOTH {
            let side = self.side(colour);
            let name = |square| {
                let crown = if position.all_kings().contains(square) { "K" } else { "" };
                format!("{crown}{}", self.label(square))
            };
            let names: Vec<_> =
                self.ascending(position.pieces(side)).into_iter().map(name).collect();
            fen += &format!(":{}{}", colour.letter(), names.join(","));
            let is_mover = side == position.side();
            let streak = if is_mover { position.own_streak } else { position.enemy_streak };
            if streak != KingStreak::NONE {
                streaks.push(format!("{}={}", self.label(streak.square()), streak.moves()));
            }
        }
        if position.huffable().any() {
            let squares = self.ascending(position.huffable());
            let names: Vec<_> = squares.into_iter().map(|at| self.label(at).to_string()).collect();
            fen += &format!(":X{}", names.join(","));
        }
        if !streaks.is_empty() {
            fen += &format!(":M{}", streaks.join(","));
        }
        fen
    }
}

/// The FEN within `[FEN "…"]`, `/FEN "…"/` or quotes, as it is pasted from a file.
fn unwrapped(text: &str) -> &str {
    let name = (opt(one_of::<_, _, ()>("[/")), multispace0, tag_no_case("FEN"), multispace0);
    let quote = || one_of("\"“”");
    let value = delimited(quote(), take_till(|sign| "\"“”".contains(sign)), quote());
    let pasted = all_consuming(delimited(opt(name), value, (multispace0, opt(one_of("]/")))))
        .parse(text.trim());
    pasted.map_or(text, |(_, fen)| fen).trim()
}

/// A field after the mover's, such as `W31,K32`. Its items are read once its letter is known.
struct Field<'a> {
    text: &'a str,
    letter: &'a str,
    items: Vec<&'a str>,
}

/// The mover and the other fields. Any text fits, so that a message can name the faulty part.
fn fields(input: &str) -> nom::IResult<&str, (&str, Vec<Field<'_>>), ()> {
    let letter = preceded(multispace0, opt(take(1_usize)));
    let item = take_till(|sign| sign == ',').map(str::trim);
    let field =
        consumed((letter, separated_list1(char(','), item))).map(|(text, (letter, items))| Field {
            text: str::trim(text),
            letter: letter.unwrap_or(""),
            items,
        });
    let to_colon = || take_till(|sign| sign == ':');
    (to_colon().map(str::trim), many0(preceded(char(':'), to_colon().and_then(field)))).parse(input)
}

fn spaced(sign: char) -> impl Fn(&[u8]) -> Parsed<'_, char> {
    move |input| delimited(multispace0, char(sign), multispace0).parse(input)
}

/// `31`, `K31` or `31-35`: whether they are kings, the first square, and the last of a range.
fn pieces(input: &[u8]) -> Parsed<'_, (bool, Label, Option<Label>)> {
    let crown = || opt(terminated(alt((recognize(one_of("Kk")), tag("\u{41a}"))), multispace0));
    let last = preceded((spaced('-'), crown()), u16.map(Label::Number));
    all_consuming((crown().map(|crown| crown.is_some()), label, opt(last))).parse(input)
}

/// `47=2`: a king's square and its count.
fn streak(input: &[u8]) -> Parsed<'_, (Label, char)> {
    all_consuming(separated_pair(label, spaced('='), one_of("123"))).parse(input)
}

/// lidraughts' `+0+247`: for Black and then for White, a king's count and its square.
fn signed_streaks(input: &[u8]) -> Parsed<'_, [(char, Option<u16>); 2]> {
    let streak = || preceded(char('+'), (one_of("0123"), opt(u16)));
    all_consuming((streak(), streak())).map(Into::into).parse(input)
}

/// The fields read so far.
struct FenReader<'a> {
    variant: &'a Variant,
    layout: Layout,
    pieces: [Bitboard; 2],
    kings: Bitboard,
    huffable: Bitboard,
    streaks: Vec<KingStreak>,
    move_number: Option<u32>,
}

impl<'a> FenReader<'a> {
    fn new(variant: &'a Variant, layout: Layout) -> Self {
        Self {
            variant,
            layout,
            pieces: [Bitboard::EMPTY; 2],
            kings: Bitboard::EMPTY,
            huffable: Bitboard::EMPTY,
            streaks: Vec::new(),
            move_number: None,
        }
    }

    fn read(mut self, fen: &str) -> Result<Setup, FenFault> {
        let fen = unwrapped(fen);
        let (_, (mover, fields)) = fields(fen.strip_suffix('.').unwrap_or(fen)).unwrap_or_default();
        let mover = match mover {
            "W" | "w" => Some(self.layout.side(Colour::White)),
            "B" | "b" => Some(self.layout.side(Colour::Black)),
            "?" => None,
            "" => return Err(Syntax("the side to move, W or B, is missing".to_owned())),
            other => {
                return Err(Syntax(format!(
                    "the side to move is {}, not W or B{}",
                    excerpt(other),
                    foreign_letter(other)
                )));
            }
        };
        if fields.is_empty() {
            return Err(Syntax(format!("no pieces follow {}, as in W:W31-50:B1-20", excerpt(fen))));
        }
        let mut letters = Vec::new();
        for field in fields.iter().filter(|field| !field.letter.is_empty()) {
            let letter = field.letter.to_ascii_uppercase();
            if letters.contains(&letter) {
                return Err(Syntax(format!("the field {} is given twice", excerpt(&letter))));
            }
            self.read_field(field)?;
            letters.push(letter);
        }
        self.finish(mover)
    }

    fn finish(self, mover: Option<Side>) -> Result<Setup, FenFault> {
        let on_last_row =
            |side: Side| self.pieces[side.index()] & self.variant.board.crowning_row(side);
        let crowned = (on_last_row(Side::First) | on_last_row(Side::Second)) & !self.kings;
        let mut position =
            Position::new(mover.unwrap_or(Side::First), self.pieces, self.kings | crowned);
        self.add_history(&mut position)?;
        Ok(Setup {
            position,
            crowned,
            side_unknown: mover.is_none(),
            move_number: self.move_number,
        })
    }

    fn read_field(&mut self, field: &Field) -> Result<(), FenFault> {
        let mut items = field.items.iter().filter(|item| !item.is_empty());
        let count = all_consuming(u32::<_, ()>).parse(field.items[0]).ok().map(|(_, count)| count);
        let count = count.filter(|_| field.items.len() == 1);
        match field.letter {
            "W" | "w" => items.try_for_each(|item| self.read_pieces(Colour::White, item)),
            "B" | "b" => items.try_for_each(|item| self.read_pieces(Colour::Black, item)),
            "X" | "x" if self.variant.huffing => {
                items.try_for_each(|item| self.read_huffable(item))
            }
            "M" | "m" if self.variant.limits_king_moves => {
                items.try_for_each(|item| self.read_streak(item))
            }
            "+" if self.variant.limits_king_moves => self.read_signed_streaks(field.text),
            // lidraughts' half-move clock.
            "H" | "h" if count.is_some() => Ok(()),
            "F" | "f" if count.is_some() => {
                self.move_number = count;
                Ok(())
            }
            _ => {
                let (name, hint) = (self.variant.name, foreign_letter(field.letter));
                Err(Syntax(format!("{name} has no field {}{hint}", excerpt(field.text))))
            }
        }
    }

    fn read_pieces(&mut self, colour: Colour, item: &str) -> Result<(), FenFault> {
        let layout = self.layout;
        let (_, (is_king, first, last)) = pieces(item.as_bytes()).map_err(|_| {
            Syntax(format!("{} is not a square or a range{}", excerpt(item), foreign_letter(item)))
        })?;
        let first = layout.number(layout.read_square(first)?);
        let last = match last {
            Some(name) => layout.number(layout.read_square(name)?),
            None => first,
        };
        if last < first {
            return Err(Syntax(format!("the range {} runs backward", excerpt(item))));
        }
        (first..=last)
            .filter_map(|number| layout.square(Label::Number(number.into())))
            .try_for_each(|square| self.put(layout.side(colour), square, is_king))
    }

    fn put(&mut self, side: Side, square: SquareIndex, is_king: bool) -> Result<(), FenFault> {
        if (self.pieces[0] | self.pieces[1]).contains(square) {
            return Err(FenFault::RepeatedSquare(self.layout.label(square).to_string()));
        }
        self.pieces[side.index()] |= Bitboard::of(square);
        self.kings |= Bitboard::of(square).only_if(is_king);
        Ok(())
    }

    fn read_huffable(&mut self, item: &str) -> Result<(), FenFault> {
        let name = all_consuming(label).parse(item.as_bytes()).ok();
        let square = name.and_then(|(_, name)| self.layout.square(name));
        self.huffable |=
            Bitboard::of(square.ok_or_else(|| self.layout.unknown_square(excerpt(item)))?);
        Ok(())
    }

    fn read_streak(&mut self, item: &str) -> Result<(), FenFault> {
        let (_, (name, moves)) = streak(item.as_bytes()).map_err(|_| {
            let item = excerpt(item);
            Syntax(format!("{item} is not a king's square and its 1 to 3 moves, as in 47=2"))
        })?;
        self.streaks.push(KingStreak::new(self.layout.read_square(name)?, moves as u8 - b'0'));
        Ok(())
    }

    /// The pieces come before this field. lidraughts goes on counting when the count no longer binds.
    fn read_signed_streaks(&mut self, text: &str) -> Result<(), FenFault> {
        let (_, streaks) = signed_streaks(text.as_bytes()).map_err(|_| {
            Syntax(format!("{} is not two kings' counts, as in +0+247", excerpt(text)))
        })?;
        for (colour, (moves, number)) in [Colour::Black, Colour::White].into_iter().zip(streaks) {
            let kings = self.pieces[self.layout.side(colour).index()] & self.kings;
            let square = match (moves, number) {
                ('0', _) => continue,
                (_, Some(number)) => self.layout.read_square(Label::Number(number))?,
                _ => match kings.squares().collect::<Vec<_>>()[..] {
                    [] => continue,
                    [only] => only,
                    _ => {
                        let text = excerpt(text);
                        return Err(KingCount(format!("{text} does not say which king has moved")));
                    }
                },
            };
            let streak = KingStreak::new(square, moves as u8 - b'0');
            let binds = |&pieces: &Bitboard| streak.if_binding(pieces, self.kings) == streak;
            if self.pieces.iter().any(binds) {
                self.streaks.push(streak);
            }
        }
        Ok(())
    }

    fn add_history(&self, position: &mut Position) -> Result<(), FenFault> {
        if let Some(&square) = self.layout.ascending(self.huffable & !position.enemy()).first() {
            return Err(FenFault::NothingToHuff(self.layout.label(square).to_string()));
        }
        position.huffable = self.huffable;
        for &streak in &self.streaks {
            let name = self.layout.label(streak.square());
            let (kings, own, enemy) = (position.all_kings(), position.own(), position.enemy());
            let slot = if streak.if_binding(own, kings) == streak {
                &mut position.own_streak
            } else if streak.if_binding(enemy, kings) == streak {
                &mut position.enemy_streak
            } else {
                let cause = format!("{name} holds no king of a side that still has a man");
                return Err(KingCount(cause));
            };
            if std::mem::replace(slot, streak) != KingStreak::NONE {
                return Err(KingCount(format!("the count for {name} is its side's second")));
            }
        }
        Ok(())
    }
}
