//! Options by name and as text, and the checks of their values.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{EvalSource, OptionInfo, OptionType, Options, Strategy, TablePath};
use crate::Error;
use crate::engine::loader;
use crate::error::OptionFault;

const TRUTHS: &[&str] = &["false", "true"];

impl Options {
    /// Sets an option from text, as `setoption` does. A file that it names is checked at once.
    /// After an error nothing has changed.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let option = OptionInfo::named(name)?;
        let mut changed = self.clone();
        let outcome = changed.parse(option, value).and_then(|()| changed.check(option));
        outcome.map_err(|reason| bad_value(option, value.into(), reason))?;
        *self = changed;
        Ok(())
    }

    /// An option's value, as [`Self::set`] takes it.
    pub fn get(&self, name: &str) -> Result<String, Error> {
        let option = OptionInfo::named(name)?;
        if option.is_game() {
            return Err(bad_value(option, String::new(), OptionFault::IsGame));
        }
        Ok(self.text(option))
    }

    /// Checks the values that differ from `earlier`, so that no file is read again for nothing.
    pub(in crate::engine) fn check_changes(&self, earlier: &Self) -> Result<(), Error> {
        for option in OptionInfo::ALL {
            let value = self.text(option);
            if value != earlier.text(option) || self.path(option) != earlier.path(option) {
                self.check(option).map_err(|reason| bad_value(option, value, reason))?;
            }
        }
        Ok(())
    }

    fn check(&self, option: &OptionInfo) -> Result<(), OptionFault> {
        if let (OptionType::Spin { min, max, .. }, Some(number)) = (option.kind, self.count(option))
            && !(min..=max).contains(&number)
        {
            return Err(OptionFault::OutOfRange { min, max });
        }
        self.path(option).map_or(Ok(()), |path| loader::check_path(option, path))
    }

    fn parse(&mut self, option: &OptionInfo, value: &str) -> Result<(), OptionFault> {
        #[cfg(feature = "tune")]
        if let Some(outcome) = super::tunable::set(option, value) {
            return outcome;
        }
        let path = (!matches!(value, "" | "<empty>")).then(|| PathBuf::from(value));
        match option.name {
            "Hash" => self.hash_mb = number(option, value)?,
            "Threads" => self.threads = number(option, value)?,
            "MultiPV" => self.multi_pv = number(option, value)?,
            "Ponder" => self.ponder = choice(TRUTHS, value)? == 1,
            "MoveOverhead" => self.move_overhead = Duration::from_millis(number(option, value)?),
            "Seed" => self.seed = value.parse().map_err(|_| OptionFault::NotANumber)?,
            "Skill" => self.skill = number(option, value)?,
            "Strategy" => self.strategy = Strategy::ALL[choice(Strategy::NAMES, value)?],
            "EvalFile" if value == "handwritten" => self.eval = EvalSource::Handwritten,
            "EvalFile" if value == "material" => self.eval = EvalSource::Material,
            "EvalFile" => self.eval = path.map_or(EvalSource::Network, EvalSource::File),
            "ModelFile" => self.model_file = path,
            "TablePath" if value.eq_ignore_ascii_case("none") => self.table_path = TablePath::Off,
            "TablePath" => self.table_path = path.map_or(TablePath::Default, TablePath::Folder),
            "OwnBook" => self.own_book = choice(TRUTHS, value)? == 1,
            "BookFile" => self.book_file = path,
            "BookPlies" => self.book_plies = number(option, value)?,
            "BookMargin" => self.book_margin = number(option, value)?,
            _ => return Err(OptionFault::IsGame),
        }
        Ok(())
    }

    fn text(&self, option: &OptionInfo) -> String {
        if let Some(number) = self.count(option) {
            return number.to_string();
        }
        match option.name {
            "Seed" => self.seed.to_string(),
            "Ponder" => self.ponder.to_string(),
            "OwnBook" => self.own_book.to_string(),
            "Strategy" => self.strategy.to_string(),
            "EvalFile" if self.eval == EvalSource::Handwritten => "handwritten".into(),
            "EvalFile" if self.eval == EvalSource::Material => "material".into(),
            "TablePath" if self.table_path == TablePath::Off => "none".into(),
            _ => self.path(option).map_or_else(String::new, |path| path.display().to_string()),
        }
    }

    /// The value of an option that must lie in its declared range.
    fn count(&self, option: &OptionInfo) -> Option<u64> {
        Some(match option.name {
            "Hash" => self.hash_mb as u64,
            "Threads" => self.threads as u64,
            "MultiPV" => self.multi_pv as u64,
            "MoveOverhead" => self.move_overhead.as_millis().try_into().unwrap_or(u64::MAX),
            "Skill" => self.skill.into(),
            "BookPlies" => self.book_plies.into(),
            "BookMargin" => self.book_margin.into(),
            _ => return None,
        })
    }

    fn path(&self, option: &OptionInfo) -> Option<&Path> {
        match (option.name, self) {
            ("EvalFile", Self { eval: EvalSource::File(path), .. })
            | ("ModelFile", Self { model_file: Some(path), .. })
            | ("TablePath", Self { table_path: TablePath::Folder(path), .. })
            | ("BookFile", Self { book_file: Some(path), .. }) => Some(path),
            _ => None,
        }
    }
}

fn bad_value(option: &OptionInfo, value: String, reason: OptionFault) -> Error {
    Error::BadValue { option: option.name, value, reason }
}

fn number<T: std::str::FromStr>(option: &OptionInfo, value: &str) -> Result<T, OptionFault> {
    value.parse().map_err(|_| match option.kind {
        OptionType::Spin { min, max, .. } => OptionFault::OutOfRange { min, max },
        _ => OptionFault::NotANumber,
    })
}

fn choice(names: &'static [&'static str], value: &str) -> Result<usize, OptionFault> {
    let place = names.iter().position(|name| name.eq_ignore_ascii_case(value));
    place.ok_or(OptionFault::NotOneOf(names))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_declared_value_is_taken_and_reads_back() {
        for option in OptionInfo::ALL.iter().filter(|option| !option.is_game()) {
            let values = match option.kind {
                OptionType::Spin { default, min, max } => {
                    [default, min, max].map(|number| number.to_string()).to_vec()
                }
                OptionType::Check { default } => vec![default.to_string(), (!default).to_string()],
                OptionType::Combo(names) => names.iter().map(ToString::to_string).collect(),
                _ => vec![String::new()],
            };
            let mut options = Options::default();
            assert_eq!(options.get(option.name).as_ref(), Ok(&values[0]));
            for value in values {
                options.set(option.name, &value).unwrap();
                assert_eq!(options.get(option.name), Ok(value));
            }
        }
    }

    #[test]
    fn a_typed_value_is_held_to_the_same_range_as_text() {
        let reason = OptionFault::OutOfRange { min: 1, max: 256 };
        let refusal = Err(Error::BadValue { option: "Threads", value: "0".into(), reason });
        let typed = Options { threads: 0, ..Options::default() };
        assert_eq!(typed.check_changes(&Options::default()), refusal);
        assert_eq!(Options::default().set("threads", "0"), refusal);
    }
}
