//! The search's numbers as options.

use std::sync::LazyLock;

use super::{OptionInfo, OptionType};
use crate::error::OptionFault;
use crate::search::TUNABLES;
use crate::types::TuningSet;

/// Each game has defaults of its own. Those of the default game are declared.
pub static OPTIONS: LazyLock<Vec<OptionInfo>> = LazyLock::new(|| {
    Vec::from_iter(TUNABLES.iter().map(|tunable| {
        let default = tunable.values[TuningSet::LargeBoard as usize] as u64;
        let kind = OptionType::Spin { default, min: tunable.min as u64, max: tunable.max as u64 };
        OptionInfo { name: tunable.name, kind, help: "A number of the search" }
    }))
});

/// `None` if the option is not one of these.
pub fn set(option: &OptionInfo, value: &str) -> Option<Result<(), OptionFault>> {
    let tunable = TUNABLES.iter().find(|tunable| tunable.name == option.name)?;
    let value = value.parse().ok().filter(|value| (tunable.min..=tunable.max).contains(value));
    let fault = OptionFault::OutOfRange { min: tunable.min as u64, max: tunable.max as u64 };
    Some(value.map(|value| tunable.set(value)).ok_or(fault))
}
