//! `--engine SPEC`: the words that say how to start an engine and how to talk to it.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use clap::ValueEnum;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till};
use nom::character::complete::{char, multispace0};
use nom::combinator::{all_consuming, value, verify};
use nom::multi::{fold_many1, many0};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::limit::{EngineLimit, TimeControl, seconds};

const KEYS: &str = "cmd, arg, dir, name, proto, option.NAME, hidden-options, ponder, tc, movetime, \
                    st, nodes, depth, timemargin, port, role, host and chat";
/// The keys that may stand without `=true`.
const SWITCHES: [&str; 2] = ["ponder", "hidden-options"];

/// In an argument of a DXP engine, this stands for the port.
pub const PORT_PLACEHOLDER: &str = "{port}";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Protocol {
    #[default]
    Ugi,
    Uci,
    Hub,
    Hub1,
    Dxp,
    Gomocup,
}

/// Which end of a DXP connection the runner takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Role {
    Listen,
    Connect,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spec {
    /// Empty until the match gives every engine a name of its own.
    pub name: String,
    /// `None` is Damier itself or, with a `host`, a program that is already running.
    pub command: Option<String>,
    pub arguments: Vec<String>,
    pub folder: Option<PathBuf>,
    pub protocol: Protocol,
    pub options: Vec<(String, String)>,
    /// Whether to send options that the engine does not declare.
    pub has_hidden_options: bool,
    pub ponders: bool,
    pub limit: EngineLimit,
    /// After `tc=inf`, the match's clock is not this engine's.
    pub declines_clock: bool,
    pub margin_ms: Option<u32>,
    pub host: Option<String>,
    pub port: Option<u16>,
    pub role: Option<Role>,
    pub chat: Vec<String>,
}

impl Spec {
    pub fn sets_option(&self, name: &str) -> bool {
        self.options.iter().any(|(set, _)| set.eq_ignore_ascii_case(name))
    }

    /// Whether the runner starts its own program for this engine.
    pub fn is_damier(&self) -> bool {
        self.command.is_none() && self.host.is_none()
    }

    /// Whether the runner can tell the engine which port to use.
    pub fn takes_any_port(&self) -> bool {
        self.is_damier()
            || self.arguments.iter().any(|argument| argument.contains(PORT_PLACEHOLDER))
    }

    /// The words that decide how the engine plays. Where it runs is no part of them.
    pub fn identity(&self) -> String {
        let mut words = Vec::new();
        words.extend(self.command.iter().map(|command| format!("cmd={command}")));
        words.extend(self.arguments.iter().map(|argument| format!("arg={argument}")));
        words.extend(self.folder.iter().map(|folder| format!("dir={}", folder.display())));
        words.push(format!("proto={}", keyword(&self.protocol)));
        words.extend(self.options.iter().map(|(name, value)| format!("option.{name}={value}")));
        words.extend(self.chat.iter().map(|text| format!("chat={text}")));
        words.extend(self.ponders.then(|| "ponder".into()));
        words.extend(self.margin_ms.map(|margin| format!("timemargin={margin}")));
        words.push(self.limit.to_string());
        words.join(" ")
    }

    /// The limit within an [`Self::identity`], where it comes last.
    pub fn limit_in(identity: &str) -> EngineLimit {
        let mut spec = Self::default();
        let words = identity.rsplit(' ').map_while(|word| word.split_once('='));
        for (key, text) in
            words.take_while(|(key, _)| ["tc", "movetime", "nodes", "depth"].contains(key))
        {
            let _ = spec.set(key, text);
        }
        spec.limit
    }

    /// The engine's name, before a number is added to tell it from another of the same name.
    pub fn default_name(&self) -> String {
        let program = self.command.as_ref().and_then(|path| Path::new(path).file_stem()?.to_str());
        let given = Some(self.name.as_str()).filter(|name| !name.is_empty());
        given.or(program).or(self.host.as_deref()).unwrap_or("Damier").to_owned()
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        match key.to_ascii_lowercase().as_str() {
            "cmd" if text.is_empty() => return Err("cmd= names no program".into()),
            "cmd" => self.command = Some(text.into()),
            "arg" => self.arguments.push(text.into()),
            "dir" => self.folder = Some(text.into()),
            "name" => self.name = text.into(),
            "proto" => self.protocol = choice(key, text)?,
            "hidden-options" => self.has_hidden_options = switch(key, text)?,
            "ponder" => self.ponders = switch(key, text)?,
            "tc" => {
                self.limit.control = TimeControl::or_none(text)?;
                self.declines_clock = self.limit.control.is_none();
            }
            "st" => {
                let milliseconds = (seconds(text)?.as_secs_f64() * 1e3).round().max(1.0);
                self.limit.move_time = Some(Duration::from_millis(milliseconds as u64));
            }
            "timemargin" => {
                let wrong = |_| format!("{key}={text} is not a whole number of milliseconds");
                self.margin_ms = Some(text.parse().map_err(wrong)?);
            }
            "movetime" => {
                let milliseconds: u32 = positive(key, text)?;
                self.limit.move_time = Some(Duration::from_millis(milliseconds.into()));
            }
            "nodes" => self.limit.nodes = Some(positive(key, text)?),
            "depth" | "plies" => self.limit.depth = Some(positive(key, text)?),
            "host" => self.host = Some(text.into()),
            "port" => self.port = Some(positive(key, text)?),
            "role" => self.role = Some(choice(key, text)?),
            "chat" => self.chat.push(one_line(key, text)?),
            lower if lower.starts_with("option.") && lower != "option." => {
                self.options.push((one_line(key, &key["option.".len()..])?, one_line(key, text)?));
            }
            _ => return Err(format!("{key} is not a key; the keys are {KEYS}")),
        }
        Ok(())
    }

    fn check(self) -> Result<Self, String> {
        let has_socket = self.host.is_some() || self.port.is_some() || self.role.is_some();
        let conflict = match self.protocol {
            Protocol::Dxp if !self.options.is_empty() && !self.is_damier() => {
                "DXP has no options: use arg= or chat="
            }
            Protocol::Dxp => return Ok(self),
            _ if has_socket || !self.chat.is_empty() => {
                "port=, role=, host= and chat= need proto=dxp"
            }
            Protocol::Gomocup if self.ponders => "Gomocup has no pondering",
            Protocol::Hub1 if self.command.is_none() => {
                "proto=hub1 needs cmd=: Damier itself speaks Hub 2"
            }
            _ => return Ok(self),
        };
        Err(conflict.into())
    }
}

impl FromStr for Spec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words = preceded(multispace0, many0(terminated(word, multispace0)));
        let (_, words) = all_consuming(words).parse(text).map_err(|_| "a quote is not closed")?;
        let mut spec = Self::default();
        for word in words {
            let switched = SWITCHES.contains(&word.as_str()).then_some((word.as_str(), "true"));
            let (key, value) = word.split_once('=').or(switched).ok_or_else(|| {
                format!("{word} is not KEY=VALUE; a program is cmd={word}, and blanks need quotes")
            })?;
            spec.set(key, value)?;
        }
        spec.check()
    }
}

/// One word with its quotes taken off. Unlike a shell, this keeps the backslashes of Windows paths.
fn word(input: &str) -> IResult<&str, String> {
    let quoted = |mark| delimited(char(mark), take_till(move |found| found == mark), char(mark));
    // On Windows a folder's name often ends in a backslash.
    let blank = verify(value(" ", tag("\\ ")), |_: &str| !cfg!(windows));
    let piece = alt((quoted('"'), quoted('\''), blank, tag("\\"), is_not("\"'\\ \t\r\n")));
    fold_many1(piece, String::new, |word, piece| word + piece).parse(input)
}

fn positive<T: FromStr + Default + PartialOrd>(key: &str, text: &str) -> Result<T, String> {
    (text.parse().ok().filter(|number| *number > T::default()))
        .ok_or_else(|| format!("{key}={text} is not a whole number above 0, or is too large"))
}

fn switch(key: &str, text: &str) -> Result<bool, String> {
    text.to_ascii_lowercase().parse().map_err(|_| format!("{key}={text} is not true or false"))
}

/// Text that goes on a wire, where a line break would start another command.
fn one_line(key: &str, text: &str) -> Result<String, String> {
    if text.contains(char::is_control) {
        return Err(format!("{} holds a control character", key.escape_debug()));
    }
    Ok(text.into())
}

fn choice<T: ValueEnum>(key: &str, text: &str) -> Result<T, String> {
    T::from_str(text, true).map_err(|_| {
        let choices: Vec<_> = T::value_variants().iter().map(keyword).collect();
        format!("{key}={text} is not one of {}", choices.join(", "))
    })
}

/// The word that users type for a choice.
pub fn keyword(choice: &impl ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_words_and_quotes() {
        let text = r#" cmd=C:\bin\scan.exe arg=hub arg='a "b"' dir=my\ peers proto=HUB
                       name="Scan 2" "option.Move Overhead=a=b" tc=10+0.1 depth=3 "#;
        let spec: Spec = text.parse().unwrap();
        assert_eq!(spec.command.as_deref(), Some(r"C:\bin\scan.exe"));
        assert_eq!(spec.arguments, ["hub", r#"a "b""#]);
        assert_eq!(spec.folder, Some("my peers".into()));
        assert_eq!((spec.protocol, spec.name.as_str()), (Protocol::Hub, "Scan 2"));
        assert_eq!(spec.options, [("Move Overhead".into(), "a=b".into())]);
        assert_eq!(spec.limit.to_string(), "tc=10+0.1 depth=3");
        assert_eq!("".parse(), Ok(Spec::default()));
    }

    #[test]
    fn reads_the_words_of_cutechess() {
        let spec: Spec = "tc=10 tc=inf st=0.05 timemargin=0 plies=4 ponder".parse().unwrap();
        assert_eq!(spec.identity(), "proto=ugi ponder timemargin=0 movetime=50 depth=4");
        assert_eq!(Spec::limit_in(&spec.identity()), spec.limit);
    }

    #[test]
    fn names_what_is_wrong() {
        for (text, cause) in [
            ("./scan", "cmd=./scan"),
            ("nmae=A", "nmae is not a key"),
            ("name='A", "quote"),
            ("proto=xboard", "ugi, uci, hub, hub1, dxp"),
            ("nodes=0", "nodes=0"),
            ("proto=dxp port=70000", "port=70000"),
            ("port=27531", "proto=dxp"),
            ("option.Hash='1\nquit'", "control character"),
        ] {
            let error = text.parse::<Spec>().unwrap_err();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
