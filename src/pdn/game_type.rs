//! The attributes of a `GameType` tag, as in `23,W,8,8,A0,0`, and the layouts that a record may be in.

use std::fmt;

use nom::Parser;
use nom::character::complete::{char, one_of, space0, u8};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{delimited, preceded};

use super::record::RawRecord;
use super::tags;
use crate::games::draughts::notation::{Corner, Label, Layout};
use crate::games::draughts::{Colour, Variant};
use crate::position::GameType;
use crate::text::excerpt;

/// The corners by their digits.
const CORNERS: [Corner; 4] = [
    Corner::BOTTOM_LEFT,
    Corner { is_top: false, is_right: true },
    Corner { is_top: true, is_right: false },
    Corner { is_top: true, is_right: true },
];

/// The value of a `GameType` tag.
#[derive(Clone, Copy)]
pub struct TypeTag {
    pub number: u8,
    pub layout: Option<Layout>,
}

impl fmt::Display for TypeTag {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.number)?;
        let Some(layout) = self.layout else { return Ok(()) };
        let size = layout.geometry.size;
        let (colour, notation) =
            (layout.first.letter(), if layout.is_algebraic { 'A' } else { 'N' });
        let corner = CORNERS.iter().position(|&corner| corner == layout.corner()).unwrap_or(0);
        write!(out, ",{colour},{size},{size},{notation}{corner},{}", u8::from(layout.is_mirrored))
    }
}

/// The layout that the attributes after the number give, if they fit this board.
fn stated_layout(attributes: &str, usual: Layout) -> Option<Layout> {
    let comma = || delimited(space0::<_, ()>, char(','), space0);
    let notation =
        (comma(), one_of("ANSans"), one_of("0123"), opt(preceded(comma(), one_of("01"))));
    let sizes = (preceded(comma(), u8), preceded(comma(), u8));
    let mut grammar = all_consuming((one_of("WBwb"), opt((sizes, opt(notation)))));
    let (colour, rest) = grammar.parse(attributes.trim()).ok()?.1;
    let first = if matches!(colour, 'W' | 'w') { Colour::White } else { Colour::Black };
    let mut layout = usual;
    layout.first = first;
    let Some((sizes, notation)) = rest else { return Some(layout) };
    if let Some((_, kind, corner, flag)) = notation {
        layout.is_mirrored = flag.map_or(usual.is_mirrored, |flag| flag == '1');
        layout = layout.named_from(CORNERS[corner as usize - '0' as usize], !"Nn".contains(kind));
    }
    // A twelfth file would make `k` both a file and the mark of a king.
    let size = usual.geometry.size;
    (sizes == (size, size) && !(layout.is_algebraic && size > 10)).then_some(layout)
}

/// The number and the attributes of the record's `GameType`, if that names this variant.
fn own_tag<'a>(record: &RawRecord<'a>, variant: &'static Variant) -> Option<(u8, Option<&'a str>)> {
    let value = record.tag("GameType")?;
    let (number, attributes) = value.split_once(',').map_or((value, None), |(a, b)| (a, Some(b)));
    let number = number.trim().parse().ok()?;
    (tags::game_numbered(number)? == GameType::draughts(variant)).then_some((number, attributes))
}

/// The tag with which a record that reads in `layout` is written, if its variant has a number.
pub fn tag_for(record: &RawRecord, variant: &'static Variant, layout: Layout) -> Option<TypeTag> {
    let (number, attributes) = own_tag(record, variant).or(Some((variant.pdn.game_type?, None)))?;
    let is_long = attributes.is_some() || layout != variant.layout();
    Some(TypeTag { number, layout: is_long.then_some(layout) })
}

/// How CheckerBoard numbers a variant, where that is not as usual: Black starts in Brazilian, and
/// the numbers of Czech begin at White's end.
fn checkerboard_layout(record: &RawRecord, variant: &'static Variant) -> Option<Layout> {
    let layout = if variant == &Variant::BRAZILIAN {
        Variant::ENGLISH.layout()
    } else if variant == &Variant::CZECH {
        variant.layout().named_from(Corner::BOTTOM_LEFT, false)
    } else {
        return None;
    };
    (!record.is_empty() && !record.is_algebraic()).then_some(layout)
}

/// The layouts in which to try a record, likeliest first.
pub struct Layouts {
    pub candidates: arrayvec::ArrayVec<Layout, 4>,
    /// The first is what the tag's attributes say.
    pub is_stated: bool,
    /// The attributes make no sense for the variant.
    is_tag_faulty: bool,
}

impl Layouts {
    /// Programs disagree about the attributes, so the moves have the last word.
    pub fn of(record: &RawRecord, variant: &'static Variant) -> Self {
        let usual = variant.layout();
        let attributes = own_tag(record, variant).and_then(|(_, attributes)| attributes);
        let stated = attributes.and_then(|attributes| stated_layout(attributes, usual));
        // Sites that offer many games let White start at the bottom in all of them.
        let mut white_first = None;
        if usual.first == Colour::Black && variant.pdn.game_type.is_some() {
            let is_algebraic = record.is_algebraic();
            let mut layout = usual.turned();
            (layout.first, layout.is_algebraic) = (Colour::White, is_algebraic);
            white_first = Some(layout).filter(|_| is_algebraic || record.tag("P1").is_some());
        }
        let checkerboard = checkerboard_layout(record, variant);
        // Brazilian numbers fit the usual layout too, but there a result would name the other side.
        let is_from_checkerboard = checkerboard.is_some()
            && record.tag("GameType").is_none()
            && (variant == &Variant::CZECH || record.names_black_first());
        let order = match stated {
            Some(stated) => [Some(stated), Some(stated.turned()), Some(usual), white_first],
            None if record.tag("P1").is_some() && record.tag("GameType").is_none() => {
                [white_first, Some(usual), None, None]
            }
            None if is_from_checkerboard => [checkerboard, Some(usual), None, None],
            None => [Some(usual), white_first, checkerboard, None],
        };
        let candidates = order.into_iter().flatten().collect();
        Self {
            candidates,
            is_stated: stated.is_some(),
            is_tag_faulty: attributes.is_some() && stated.is_none(),
        }
    }

    /// The warning for a record that was read in `layout`, if that is not what its tags say.
    pub fn warning(
        &self,
        record: &RawRecord,
        variant: &'static Variant,
        layout: Layout,
    ) -> Option<String> {
        if layout == self.candidates[0] && !self.is_tag_faulty {
            return None;
        }
        let taken = TypeTag { layout: Some(layout), ..tag_for(record, variant, layout)? };
        let stated = record.tag("GameType").map_or(variant.name.into(), excerpt);
        Some(format!("the game does not fit the layout of {stated}: reading as GameType {taken}"))
    }
}

impl RawRecord<'_> {
    /// Whether it has the very tags that CheckerBoard writes, in their order.
    pub fn has_checkerboard_header(&self) -> bool {
        let [first, second] =
            if self.names_black_first() { ["Black", "White"] } else { ["White", "Black"] };
        let names = ["Event", "Date", first, second, "Result", "FEN"];
        matches!(self.tags.len(), 5 | 6)
            && self.tags.iter().zip(names).all(|(tag, name)| tag.is(name))
    }

    /// CheckerBoard names first the side that starts.
    fn names_black_first(&self) -> bool {
        self.tags
            .iter()
            .find(|tag| tag.is("White") || tag.is("Black"))
            .is_some_and(|tag| tag.is("Black"))
    }

    /// Whether squares are written as `c3`.
    pub fn is_algebraic(&self) -> bool {
        let names_a_file = |pair: &[u8]| matches!(pair, [b'a' | b'c'..=b'g', b'1'..=b'8']);
        matches!(self.labels.first(), Some(Label::Algebraic(..)))
            || self.has_short_moves
            || self.start().is_some_and(|fen| fen.as_bytes().windows(2).any(names_a_file))
    }
}
