//! The variants, each declared by how it differs from a relative.

use super::Colour;
use super::board::Board;
use super::variant::{Draws, EndingLimits, Goal, Numbering, PdnStyle, Priority, Variant};

const NO_DRAWS: Draws = Draws {
    repetitions: None,
    king_plies: None,
    endings: EndingLimits::Unlimited,
    one_piece_each: false,
};
const THREEFOLD: Draws = Draws { repetitions: Some(3), ..NO_DRAWS };

const fn one_point(game_type: Option<u8>) -> PdnStyle {
    PdnStyle { game_type, two_point_results: false, capture_sign: 'x' }
}

const fn two_points(game_type: Option<u8>) -> PdnStyle {
    PdnStyle { two_point_results: true, ..one_point(game_type) }
}

impl Variant {
    pub const ALL: [&'static Self; 18] = [
        &Self::INTERNATIONAL,
        &Self::KILLER,
        &Self::BREAKTHROUGH,
        &Self::ANTIDRAUGHTS,
        &Self::FRISIAN,
        &Self::FRYSK,
        &Self::ENGLISH,
        &Self::RUSSIAN,
        &Self::GIVEAWAY,
        &Self::BRAZILIAN,
        &Self::POOL,
        &Self::ITALIAN,
        &Self::SPANISH,
        &Self::CZECH,
        &Self::FRENCH,
        &Self::POLISH,
        &Self::CANADIAN,
        &Self::TURKISH,
    ];

    pub const INTERNATIONAL: Self = Self {
        name: "international",
        aliases: &["draughts", "standard", "normal"],
        board: Board::TEN,
        home_rows: 4,
        empty_rows: 0,
        goal: Goal::LastMove,
        flying_kings: true,
        men_capture_backward: true,
        men_capture_kings: true,
        orthogonal_captures: false,
        priority: Priority::MostPieces,
        lifts_at_once: false,
        crowns_in_passing: false,
        halts_behind_king: false,
        limits_king_moves: false,
        huffing: false,
        draws: Draws { king_plies: Some(50), endings: EndingLimits::International, ..THREEFOLD },
        first: Colour::White,
        mirrored: false,
        numbering: Numbering::FromTopLeft,
        pdn: two_points(Some(20)),
    };

    pub const KILLER: Self = Self {
        name: "killer",
        aliases: &[],
        halts_behind_king: true,
        pdn: two_points(None),
        ..Self::INTERNATIONAL
    };

    pub const BREAKTHROUGH: Self = Self {
        name: "breakthrough",
        aliases: &["bt"],
        goal: Goal::FirstKing,
        draws: NO_DRAWS,
        pdn: two_points(Some(96)),
        ..Self::INTERNATIONAL
    };

    pub const ANTIDRAUGHTS: Self = Self {
        name: "antidraughts",
        aliases: &["losing"],
        goal: Goal::NoMove,
        draws: THREEFOLD,
        pdn: two_points(Some(98)),
        ..Self::INTERNATIONAL
    };

    pub const FRISIAN: Self = Self {
        name: "frisian",
        aliases: &[],
        orthogonal_captures: true,
        priority: Priority::Frisian,
        limits_king_moves: true,
        draws: Draws { endings: EndingLimits::Frisian, ..NO_DRAWS },
        pdn: one_point(Some(40)),
        ..Self::INTERNATIONAL
    };

    pub const FRYSK: Self = Self {
        name: "frysk",
        aliases: &["frysk!"],
        home_rows: 1,
        pdn: two_points(Some(97)),
        ..Self::FRISIAN
    };

    pub const BRAZILIAN: Self = Self {
        name: "brazilian",
        aliases: &[],
        board: Board::EIGHT,
        home_rows: 3,
        draws: Draws { king_plies: Some(30), endings: EndingLimits::Russian, ..THREEFOLD },
        numbering: Numbering::Algebraic,
        pdn: one_point(Some(26)),
        ..Self::INTERNATIONAL
    };

    pub const RUSSIAN: Self = Self {
        name: "russian",
        priority: Priority::Free,
        crowns_in_passing: true,
        pdn: PdnStyle { capture_sign: ':', ..one_point(Some(25)) },
        ..Self::BRAZILIAN
    };

    pub const GIVEAWAY: Self = Self {
        name: "giveaway",
        aliases: &["poddavki"],
        goal: Goal::NoMove,
        draws: Draws { king_plies: Some(30), ..THREEFOLD },
        pdn: PdnStyle { game_type: None, ..Self::RUSSIAN.pdn },
        ..Self::RUSSIAN
    };

    pub const POOL: Self = Self {
        name: "pool",
        priority: Priority::Free,
        draws: Draws { king_plies: Some(60), endings: EndingLimits::Pool, ..THREEFOLD },
        first: Colour::Black,
        numbering: Numbering::FromTopLeft,
        pdn: one_point(Some(23)),
        ..Self::BRAZILIAN
    };

    pub const FRENCH: Self = Self {
        name: "french",
        men_capture_backward: false,
        draws: Draws { king_plies: Some(80), ..THREEFOLD },
        pdn: one_point(None),
        ..Self::POOL
    };

    pub const ENGLISH: Self = Self {
        name: "english",
        aliases: &["checkers", "american"],
        flying_kings: false,
        pdn: one_point(Some(21)),
        ..Self::FRENCH
    };

    pub const ITALIAN: Self = Self {
        name: "italian",
        aliases: &[],
        men_capture_kings: false,
        priority: Priority::Italian,
        draws: Draws { repetitions: Some(4), ..Self::ENGLISH.draws },
        first: Colour::White,
        mirrored: true,
        pdn: one_point(Some(22)),
        ..Self::ENGLISH
    };

    pub const SPANISH: Self = Self {
        name: "spanish",
        aliases: &["portuguese"],
        priority: Priority::MostPiecesThenKings,
        draws: Draws { king_plies: Some(40), endings: EndingLimits::Portuguese, ..THREEFOLD },
        first: Colour::White,
        mirrored: true,
        numbering: Numbering::FromBottomRight,
        pdn: one_point(Some(24)),
        ..Self::FRENCH
    };

    pub const CZECH: Self = Self {
        name: "czech",
        priority: Priority::KingCaptures,
        draws: Draws { king_plies: Some(30), ..THREEFOLD },
        first: Colour::White,
        numbering: Numbering::Algebraic,
        pdn: one_point(Some(29)),
        ..Self::FRENCH
    };

    pub const POLISH: Self = Self {
        name: "polish",
        aliases: &[],
        priority: Priority::Free,
        huffing: true,
        first: Colour::Black,
        pdn: two_points(None),
        ..Self::INTERNATIONAL
    };

    pub const CANADIAN: Self = Self {
        name: "canadian",
        aliases: &[],
        board: Board::TWELVE,
        home_rows: 5,
        pdn: two_points(Some(27)),
        ..Self::INTERNATIONAL
    };

    pub const TURKISH: Self = Self {
        name: "turkish",
        aliases: &[],
        board: Board::FULL_EIGHT,
        home_rows: 2,
        empty_rows: 1,
        men_capture_backward: false,
        orthogonal_captures: true,
        lifts_at_once: true,
        draws: Draws { one_piece_each: true, ..THREEFOLD },
        numbering: Numbering::Algebraic,
        pdn: one_point(Some(30)),
        ..Self::INTERNATIONAL
    };
}
