//! The one syntax of every Hub line, in both directions: `command name=value name="two words" flag`.

use std::fmt::{self, Display};

use nom::branch::alt;
use nom::bytes::complete::{take_till, take_till1, take_while};
use nom::character::complete::char;
use nom::combinator::{not, opt, success};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

/// A command and its arguments. A flag is an argument without a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HubLine {
    command: String,
    arguments: Vec<(String, Option<String>)>,
}

impl HubLine {
    pub fn new(command: &str) -> Self {
        Self { command: command.to_owned(), arguments: Vec::new() }
    }

    /// Appends `name=value`. Hub has no escapes, so a double quote becomes a single one and a
    /// control character a blank.
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        let printable = |letter: char| match letter {
            '"' => '\'',
            _ if letter.is_control() => ' ',
            _ => letter,
        };
        let value = value.to_string().chars().map(printable).collect();
        self.arguments.push((name.to_owned(), Some(value)));
        self
    }

    pub fn with_flag(mut self, name: &str) -> Self {
        self.arguments.push((name.to_owned(), None));
        self
    }

    /// Reads any text that has a word in it. The command and the names are put in lower case.
    pub fn parse(text: &str) -> Option<Self> {
        let (_, (command, arguments)) = (name, many0((name, opt(value)))).parse(text).ok()?;
        let owned =
            |(name, value): (&str, Option<&str>)| (name.to_lowercase(), value.map(str::to_owned));
        let arguments = arguments.into_iter().map(owned).collect();
        Some(Self { command: command.to_lowercase(), arguments })
    }

    pub fn command(&self) -> &str {
        &self.command
    }

    /// The names and values in order. A flag's value is `None`.
    pub fn arguments(&self) -> impl DoubleEndedIterator<Item = (&str, Option<&str>)> {
        self.arguments.iter().map(|(name, value)| (name.as_str(), value.as_deref()))
    }

    /// The value of the last argument so named. A flag's is empty.
    pub fn get(&self, wanted: &str) -> Option<&str> {
        self.arguments().rfind(|&(name, _)| name == wanted).map(|(_, value)| value.unwrap_or(""))
    }
}

impl Display for HubLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.command)?;
        self.arguments().try_for_each(|(name, value)| match value {
            None => write!(out, " {name}"),
            Some(value) if value.is_empty() || value.contains(is_special) => {
                write!(out, " {name}=\"{value}\"")
            }
            Some(value) => write!(out, " {name}={value}"),
        })
    }
}

fn is_special(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '=' | '"')
}

/// A word, after any blanks and stray punctuation.
fn name(input: &str) -> IResult<&str, &str> {
    preceded(take_while(is_special), take_till1(is_special)).parse(input)
}

/// An equals sign and what follows it. A quotation that is never closed runs to the end.
fn value(input: &str) -> IResult<&str, &str> {
    let blanks = || take_while(char::is_whitespace);
    let quoted = delimited(char('"'), take_till(|letter| letter == '"'), opt(char('"')));
    // After a blank, a word with an equals sign of its own is the next argument.
    let detached = terminated(take_till1(is_special), not((blanks(), char('='))));
    let value = alt((
        preceded(blanks(), quoted),
        take_till1(char::is_whitespace),
        preceded(blanks(), detached),
        success(""),
    ));
    preceded((blanks(), char('=')), value).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tidied(text: &str) -> String {
        HubLine::parse(text).unwrap().to_string()
    }

    #[test]
    fn reads_values_quotations_and_flags() {
        let line = HubLine::parse(r#"pos pos=Wew moves="32-28 19-23" quick"#).unwrap();
        assert_eq!(line.command(), "pos");
        assert_eq!(line.get("pos"), Some("Wew"));
        assert_eq!(line.get("moves"), Some("32-28 19-23"));
        assert_eq!((line.get("quick"), line.get("slow")), (Some(""), None));
    }

    #[test]
    fn reads_untidy_lines() {
        assert_eq!(tidied("  LEVEL\tTime = 1,5  inc=2 \r"), "level time=1,5 inc=2");
        assert_eq!(tidied("set-param value= name=Book"), r#"set-param value="" name=Book"#);
        assert_eq!(tidied(r#"pos moves="1-7 2-8"#), r#"pos moves="1-7 2-8""#);
        assert_eq!(tidied("set-param value=a=b"), r#"set-param value="a=b""#);
        assert_eq!(HubLine::parse(" \t"), None);
    }

    #[test]
    fn a_value_cannot_break_out_of_its_line() {
        let line = HubLine::new("error").with("message", "\" x=1\ndone").with_flag("fatal");
        assert_eq!(line.to_string(), r#"error message="' x=1 done" fatal"#);
        assert_eq!(HubLine::parse(&line.to_string()), Some(line));
    }
}
