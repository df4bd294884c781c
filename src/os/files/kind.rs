//! How Damier knows its own output.
//!
//! A text file ends in a mark: a hash of its kind and of all the bytes before it. Any edit spoils
//! the mark, and a copy keeps it. A binary file, which nobody edits, is known by its signature.

use std::fs::File;
use std::io::{self, Read, Seek};

use xxhash_rust::xxh64::Xxh64;

use super::read_start;
use crate::files::FileKind;

const MARK_VERSION: u16 = 1;

/// What a command writes. Only a file of the same kind is replaced without `--force`.
#[derive(Clone, Copy)]
pub struct OutputKind {
    name: &'static str,
    syntax: Syntax,
}

#[derive(Clone, Copy)]
enum Syntax {
    Pdn,
    Markup,
    Graphviz,
    Binary(fn(&[u8]) -> bool),
    Unmarked,
}

impl OutputKind {
    /// Games that a person has played or edited. No later save takes them for disposable output.
    pub const COLLECTION: Self = Self { name: "collection", syntax: Syntax::Unmarked };
    /// A search tree for Graphviz.
    pub const GRAPH: Self = Self { name: "graph", syntax: Syntax::Graphviz };

    /// `name` is a noun without an article. It is hashed, so it must stay the same in every release.
    pub const fn pdn(name: &'static str) -> Self {
        Self { name, syntax: Syntax::Pdn }
    }

    /// The same for HTML or SVG.
    pub const fn markup(name: &'static str) -> Self {
        Self { name, syntax: Syntax::Markup }
    }

    pub const fn binary(kind: FileKind) -> Self {
        Self { name: kind.name, syntax: Syntax::Binary(kind.fits) }
    }

    pub(super) fn is_collection(self) -> bool {
        matches!(self.syntax, Syntax::Unmarked)
    }

    /// What is to follow `content`.
    pub(super) fn mark(self, content: &mut dyn Read) -> io::Result<Option<String>> {
        let label = format!("Damier {} {MARK_VERSION}", self.name);
        let mut hash = || hash_of(&mut label.as_bytes().chain(&mut *content));
        Ok(match self.syntax {
            // Some PDN readers take a last comment for another game, and all of them skip blanks.
            Syntax::Pdn => Some(format!("{:064b}\n", hash()?).replace('0', " ").replace('1', "\t")),
            Syntax::Markup => Some(format!("<!-- {label} {:016x} -->\n", hash()?)),
            Syntax::Graphviz => Some(format!("// {label} {:016x}\n", hash()?)),
            Syntax::Binary(_) | Syntax::Unmarked => None,
        })
    }

    /// Whether the file is empty, or is output of this kind that nobody has changed.
    pub(super) fn may_replace(self, mut file: &File) -> io::Result<bool> {
        let (start, length) = (read_start(file)?, file.metadata()?.len());
        if start.len() as u64 == length && self.is_empty(&start) {
            return Ok(true);
        } else if let Syntax::Binary(fits) = self.syntax {
            return Ok(fits(&start));
        }
        // All marks of one kind have the same length.
        let Some(sample) = self.mark(&mut io::empty())? else { return Ok(false) };
        file.rewind()?;
        let expected = self.mark(&mut file.take(length.saturating_sub(sample.len() as u64)))?;
        let mut found = Vec::new();
        file.read_to_end(&mut found)?;
        Ok(expected.is_some_and(|mark| mark.as_bytes() == found))
    }

    fn is_empty(self, bytes: &[u8]) -> bool {
        let signs = Vec::from_iter(bytes.iter().copied().filter(|it| !it.is_ascii_whitespace()));
        signs.is_empty() || (matches!(self.syntax, Syntax::Graphviz) && signs == b"digraph{}")
    }

    /// Why a file is not replaced.
    pub(super) fn objection(self) -> String {
        match self.syntax {
            Syntax::Unmarked => "it is not empty".into(),
            Syntax::Binary(_) => format!("it holds something other than {}", self.name),
            _ => format!("it is not Damier's own unchanged {}", self.name),
        }
    }
}

fn hash_of(content: &mut dyn Read) -> io::Result<u64> {
    let (mut hasher, mut buffer) = (Xxh64::new(0), vec![0; 64 << 10]);
    loop {
        match content.read(&mut buffer)? {
            0 => return Ok(hasher.digest()),
            length => hasher.update(&buffer[..length]),
        }
    }
}
