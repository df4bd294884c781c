//! The engine's options as keyword arguments.

use std::path::PathBuf;

use damier::{GameType, OptionInfo, OptionType};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict};

use crate::errors::{OrRaise, value_error};

/// Options that are known by name and type. The engine checks their values.
#[derive(Default)]
pub struct Settings {
    game: Option<GameType>,
    values: Vec<(&'static str, String)>,
}

impl Settings {
    pub fn read(keywords: &Bound<PyDict>) -> PyResult<Self> {
        let mut settings = Self::default();
        for (keyword, value) in keywords {
            let option = OptionInfo::named(&keyword.to_string().replace('_', "")).or_raise()?;
            let refusal =
                |kind| PyTypeError::new_err(format!("{keyword} takes {kind}, not {value:?}"));
            let text = match option.kind {
                OptionType::Check { .. } => {
                    value.extract::<bool>().map_err(|_| refusal("True or False"))?.to_string()
                }
                OptionType::Spin { .. } => {
                    let number = value.extract::<i128>().ok();
                    let number = number.filter(|_| !value.is_instance_of::<PyBool>());
                    number.ok_or_else(|| refusal("a whole number"))?.to_string()
                }
                OptionType::Path => {
                    let path: Option<PathBuf> = value.extract().map_err(|_| refusal("a path"))?;
                    let path = path.unwrap_or_default().into_os_string().into_string();
                    path.map_err(|_| value_error(format!("the path {value:?} is not Unicode")))?
                }
                _ => value.extract::<String>().map_err(|_| refusal("a str"))?,
            };
            if option.is_game() {
                settings.game = Some(text.parse().or_raise()?);
            } else {
                settings.values.push((option.name, text));
            }
        }
        Ok(settings)
    }

    /// After an error the engine's options are as they were.
    pub fn apply(&self, engine: &mut damier::Engine) -> Result<(), damier::Error> {
        let before = engine.options().clone();
        let mut options = before.clone();
        self.values.iter().try_for_each(|(name, value)| options.set(name, value))?;
        engine.set_options(options)?;
        let prepared = self.game.map_or(Ok(()), |game| engine.prepare(game));
        if prepared.is_err() {
            engine.set_options(before)?;
        }
        prepared
    }
}
