//! The options to tune, and the file that lists them as OpenBench does.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;

use crate::arena::{list_file, remark};
use crate::text::{excerpt, printable_path};

const COLUMNS: &str = "NAME, int or float, START, MIN, MAX, STEP, RATE";
/// As spreadsheets save them, in one country or another.
const SEPARATORS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Parameter {
    pub name: String,
    pub is_whole: bool,
    pub start: f64,
    pub min: f64,
    pub max: f64,
    /// How far the last games' values lie from the current one.
    pub step: f64,
    /// What share of the step a won game moves the value, at the end.
    pub rate: f64,
}

impl Parameter {
    /// The value as the engine is told it. `dither`, from 0 up to 1, decides how a whole number is rounded.
    pub fn text(&self, value: f64, dither: f64) -> String {
        let value = if self.is_whole { (value + dither).floor() } else { value };
        value.clamp(self.min, self.max).to_string()
    }
}

pub fn read(path: &Path) -> Result<Vec<Parameter>> {
    let read = || parse(&list_file::read_text(File::open(path)?, None, &mut |text| remark(text))?);
    read().with_context(|| printable_path(path))
}

fn parse(text: &str) -> Result<Vec<Parameter>> {
    let mut parameters: Vec<Parameter> = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let line = line.trim_matches(|it| is_padding(it) || SEPARATORS.contains(&it));
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let parameter = parse_line(line).with_context(|| format!("line {number}"))?;
        let is_new = parameters.iter().all(|it| !it.name.eq_ignore_ascii_case(&parameter.name));
        ensure!(is_new, "line {number}: {} is listed twice", excerpt(&parameter.name));
        parameters.push(parameter);
    }
    ensure!(!parameters.is_empty(), "it lists no option: a line is {COLUMNS}");
    Ok(parameters)
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() || character == '"'
}

fn parse_line(line: &str) -> Result<Parameter> {
    let wrong = || anyhow!("{} is not {COLUMNS}", excerpt(line));
    let fields = Vec::from_iter(line.split(SEPARATORS).map(|field| field.trim_matches(is_padding)));
    let [name, kind, start, min, max, step, rate] = fields[..] else { return Err(wrong()) };
    let is_whole = match &*kind.to_lowercase() {
        "int" => true,
        "float" => false,
        _ => return Err(wrong()),
    };
    let numbers = [start, min, max, step, rate].map(|number| number.parse::<f64>().ok());
    let [Some(start), Some(min), Some(max), Some(step), Some(rate)] = numbers else {
        return Err(wrong());
    };
    ensure!(!name.contains(char::is_control), "the name holds a control character");
    ensure!(numbers.iter().flatten().all(|number| number.is_finite()), "a number is not finite");
    ensure!(min < max && (min..=max).contains(&start), "START must lie from MIN up to MAX");
    ensure!(step > 0.0 && rate > 0.0, "STEP and RATE must be above 0");
    ensure!(
        !is_whole || (min.fract() == 0.0 && max.fract() == 0.0),
        "the MIN and MAX of an int must be whole"
    );
    Ok(Parameter { name: name.into(), is_whole, start, min, max, step, rate })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_lines_of_openbench() {
        let read = parse("# margins\n\nMove Overhead, int, 10.0, 0.0, 50.0, 2.5, 0.002\n").unwrap();
        assert_eq!((read[0].name.as_str(), read[0].step), ("Move Overhead", 2.5));
        assert_eq!([0.1, 0.9].map(|dither| read[0].text(7.5, dither)), ["7", "8"]);
        assert_eq!(read[0].text(77.0, 0.5), "50");
    }

    #[test]
    fn reads_them_as_a_spreadsheet_saves_them() {
        let clean = parse("A, int, 1, 0, 5, 1, 0.5").unwrap();
        for text in ["\"A\";\"INT\";1;0;5;1;\"0.5\";\n;;;;;;;", "A\tint\t1\t0\t5\t1\t\u{a0}0.5"] {
            assert_eq!(parse(text).unwrap(), clean, "{text}");
        }
    }

    #[test]
    fn names_what_is_wrong() {
        for (text, cause) in [
            ("", "no option"),
            ("A, int, 1, 0, 5", "line 1: A, int, 1, 0, 5 is not NAME"),
            ("A;int;1;0;5;1;0,5", "is not NAME"),
            ("A, int, 9, 0, 5, 1, 1", "START"),
            ("A, int, 1, 0, inf, 1, 1", "finite"),
            ("A, int, 1, 0, 5, 0, 1", "STEP"),
            ("A, int, 1, 0, 5, 1, 1\na, int, 1, 0, 5, 1, 1", "line 2: a is listed twice"),
        ] {
            let error = format!("{:#}", parse(text).unwrap_err());
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
