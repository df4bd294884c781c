//! How generic code reaches its [`Variant`]: at run time, or as a constant.

use super::{Draughts, Variant, Word, wide};

/// Where the generator finds its rules.
pub trait Rules: Copy + Send + Sync + 'static {
    /// It must have room for the variant's board.
    type Word: Word;
    /// The rules that are read at run time in the same word. Rare code is compiled only for them.
    type Shared: Rules<Word = Self::Word> + From<&'static Variant>;

    fn variant(self) -> &'static Variant;
}

/// Any variant, in words of 128 bits.
#[derive(Clone, Copy, Debug)]
pub struct AnyBoard(&'static Variant);

impl From<&'static Variant> for AnyBoard {
    fn from(variant: &'static Variant) -> Self {
        Self(variant)
    }
}

impl Rules for AnyBoard {
    type Word = u128;
    type Shared = Self;

    #[inline(always)]
    fn variant(self) -> &'static Variant {
        self.0
    }
}

impl Variant {
    /// The game in the [types that hold any board](wide).
    #[inline(always)]
    pub const fn game(&'static self) -> wide::Draughts {
        Draughts(AnyBoard(self))
    }
}

/// A variant whose board is not wide.
impl Rules for &'static Variant {
    type Word = u64;
    type Shared = Self;

    #[inline(always)]
    fn variant(self) -> &'static Variant {
        self
    }
}

macro_rules! markers {
    ($($marker:ident => $variant:ident in $shared:ty;)*) => {$(
        /// A variant whose rules the compiler folds into the code.
        #[derive(Clone, Copy, Debug)]
        pub struct $marker;

        impl Rules for $marker {
            type Word = <$shared as Rules>::Word;
            type Shared = $shared;

            #[inline(always)]
            fn variant(self) -> &'static Variant {
                &Variant::$variant
            }
        }
    )*};
}

markers! {
    International => INTERNATIONAL in &'static Variant;
    English => ENGLISH in &'static Variant;
    Russian => RUSSIAN in &'static Variant;
    Brazilian => BRAZILIAN in &'static Variant;
    Italian => ITALIAN in &'static Variant;
    Frisian => FRISIAN in &'static Variant;
    Turkish => TURKISH in AnyBoard;
}

/// Evaluates `$body` with `$game` bound to a variant's game. The most played have their rules
/// compiled in. The others share one copy of the code for each word, which keeps the build short.
macro_rules! with_rules {
    ($variant:expr, |$game:ident| $body:expr) => {{
        use $crate::games::draughts::{
            Brazilian, Draughts, English, Frisian, International, Italian, Russian, Variant,
        };
        // Each copy of the search lengthens a debug build, and the browser's download.
        const HAS_MORE_COPIES: bool = !cfg!(any(debug_assertions, target_family = "wasm"));
        let variant: &'static Variant = $variant;
        if *variant == Variant::INTERNATIONAL {
            let $game = Draughts(International);
            $body
        } else if *variant == Variant::ENGLISH {
            let $game = Draughts(English);
            $body
        } else if *variant == Variant::RUSSIAN {
            let $game = Draughts(Russian);
            $body
        } else if HAS_MORE_COPIES && *variant == Variant::BRAZILIAN {
            let $game = Draughts(Brazilian);
            $body
        } else if HAS_MORE_COPIES && *variant == Variant::ITALIAN {
            let $game = Draughts(Italian);
            $body
        } else if HAS_MORE_COPIES && *variant == Variant::FRISIAN {
            let $game = Draughts(Frisian);
            $body
        } else if variant.board.is_wide() {
            let $game = variant.game();
            $body
        } else {
            let $game = Draughts(variant);
            $body
        }
    }};
}
pub(crate) use with_rules;
