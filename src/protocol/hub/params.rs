//! The engine's options under Hub's names, which are Scan's where Scan has one.

use std::ops::RangeInclusive;

use super::HubLine;
use crate::engine::{AUTHOR, OptionInfo, OptionType, Options};
use crate::games::draughts::Variant;
use crate::position::GameType;
use crate::protocol::dialect::MoveNumbers;
use crate::text::{excerpt, none_of};

/// The parameters that are an option under another name.
const RENAMED: [(&str, &str); 11] = [
    ("book", "OwnBook"),
    ("book-ply", "BookPlies"),
    ("book-margin", "BookMargin"),
    ("book-file", "BookFile"),
    ("threads", "Threads"),
    ("move-overhead", "MoveOverhead"),
    ("seed", "Seed"),
    ("skill", "Skill"),
    ("strategy", "Strategy"),
    ("eval-file", "EvalFile"),
    ("table-path", "TablePath"),
];

/// `tt-size` is the logarithm of a number of 16-byte entries, so this much is one megabyte.
const TT_SIZE_OF_MEGABYTE: u32 = 16;
const TT_SIZES: RangeInclusive<u32> = TT_SIZE_OF_MEGABYTE..=30;

/// The values of `move-numbers`, the default first.
const NUMBERINGS: [Option<MoveNumbers>; 3] =
    [None, Some(MoveNumbers::Position), Some(MoveNumbers::Variant)];

fn numbering_name(numbers: Option<MoveNumbers>) -> &'static str {
    numbers.map_or("auto", MoveNumbers::name)
}

/// What a `set-param` asks for.
pub enum Setting {
    Variant(&'static Variant),
    /// `None` follows the client.
    Numbers(Option<MoveNumbers>),
    Option(&'static str, String),
    Ignored,
}

pub fn read(name: &str, value: &str) -> Result<Setting, String> {
    let bad =
        |takes: String| format!("bad value '{}' for {name}: it takes {takes}", excerpt(value));
    Ok(match name.to_ascii_lowercase().as_str() {
        "variant" => Setting::Variant(
            value
                .parse()
                .ok()
                .and_then(GameType::variant)
                .ok_or_else(|| none_of("variant", &excerpt(value), variant_names()))?,
        ),
        "move-numbers" => Setting::Numbers(
            (NUMBERINGS.into_iter().find(|&it| numbering_name(it).eq_ignore_ascii_case(value)))
                .ok_or_else(|| {
                    bad(format!("one of {}", NUMBERINGS.map(numbering_name).join(", ")))
                })?,
        ),
        "tt-size" => {
            let size = value.parse().ok().filter(|size| TT_SIZES.contains(size));
            let (least, most) = TT_SIZES.into_inner();
            let size = size.ok_or_else(|| bad(format!("a number from {least} to {most}")))?;
            Setting::Option("Hash", (1 << (size - TT_SIZE_OF_MEGABYTE)).to_string())
        }
        // Scan's stock settings turn this off, and GUIs still ponder on the reply that it expects.
        "ponder" => Setting::Ignored,
        name => match RENAMED.iter().find(|(param, _)| *param == name) {
            Some((_, option)) => Setting::Option(option, value.into()),
            None => Setting::Ignored,
        },
    })
}

/// The answer to `hub`, up to its `wait`.
pub fn greeting(game: GameType) -> Vec<HubLine> {
    let id = HubLine::new("id").with("name", "Damier").with("version", env!("CARGO_PKG_VERSION"));
    let tt_size = TT_SIZE_OF_MEGABYTE + Options::default().hash_mb.ilog2();
    let mut lines = vec![
        id.with("author", AUTHOR),
        choice(
            "variant",
            hub_name(game.variant().unwrap_or(&Variant::INTERNATIONAL)),
            variant_names(),
        ),
        choice("move-numbers", numbering_name(None), NUMBERINGS.map(numbering_name)),
        param("ponder", false, "bool"),
        param("tt-size", tt_size, "int").with("min", TT_SIZES.start()).with("max", TT_SIZES.end()),
    ];
    lines.extend(RENAMED.iter().filter_map(|(name, option)| {
        Some(match OptionInfo::named(option).ok()?.kind {
            OptionType::Spin { default, min, max } => {
                param(name, default, "int").with("min", min).with("max", max)
            }
            // That is the book, which is on as it is in Scan.
            OptionType::Check { .. } => param(name, true, "bool"),
            OptionType::Combo(values) => choice(name, values[0], values.iter().copied()),
            _ => param(name, "", "string"),
        })
    }));
    lines
}

fn param(name: &str, value: impl std::fmt::Display, kind: &str) -> HubLine {
    HubLine::new("param").with("name", name).with("value", value).with("type", kind)
}

fn choice<'a>(name: &str, value: &str, values: impl IntoIterator<Item = &'a str>) -> HubLine {
    param(name, value, "enum").with("values", values.into_iter().collect::<Vec<_>>().join(" "))
}

fn variant_names() -> [&'static str; Variant::ALL.len()] {
    Variant::ALL.map(hub_name)
}

/// A variant's name in the parameter `variant`: Scan's, where that differs.
pub fn hub_name(variant: &Variant) -> &'static str {
    const SCAN: [(&Variant, &str); 3] = [
        (&Variant::INTERNATIONAL, "normal"),
        (&Variant::BREAKTHROUGH, "bt"),
        (&Variant::ANTIDRAUGHTS, "losing"),
    ];
    SCAN.iter().find(|(known, _)| *known == variant).map_or(variant.name, |(_, name)| name)
}
