//! What lets a number of the search be tuned. With the feature `tune` each is an option, which
//! holds for every search of the process.

#[cfg(feature = "tune")]
use std::{collections::BTreeMap, sync::Mutex};

#[cfg(feature = "tune")]
use crate::workers::lock;

/// A number, with the range and the step in which it is tuned.
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "`damier tune` reads it"))]
pub struct Tunable {
    pub name: &'static str,
    /// By [`TuningSet`](crate::types::TuningSet).
    pub values: [i32; 4],
    pub min: i32,
    pub max: i32,
    /// Zero keeps it out of a run that tunes them all.
    pub step: i32,
}

#[cfg(feature = "tune")]
static OVERRIDES: Mutex<BTreeMap<&str, i32>> = Mutex::new(BTreeMap::new());

impl Tunable {
    #[cfg(feature = "tune")]
    pub fn set(&self, value: i32) {
        lock(&OVERRIDES).insert(self.name, value);
    }

    pub fn value(&self, set: crate::types::TuningSet) -> i32 {
        #[cfg(feature = "tune")]
        if let Some(&value) = lock(&OVERRIDES).get(self.name) {
            return value;
        }
        self.values[set as usize]
    }
}

/// Declares the struct `Tuning`, and the list `TUNABLES` of its fields.
macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident: $values:tt in $min:literal..=$max:literal by $step:literal;)*) => {
        pub struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
        }

        pub const TUNABLES: &[$crate::search::tunable::Tunable] = &[$(
            $crate::search::tunable::Tunable {
                name: stringify!($name), values: $values, min: $min, max: $max, step: $step,
            },
        )*];

        impl Tuning {
            pub fn of(set: TuningSet) -> Self {
                let mut values = TUNABLES.iter().map(|tunable| tunable.value(set));
                Self { $($name: values.next().expect("the list has every field"),)* }
            }
        }
    };
}
pub(super) use tunables;
