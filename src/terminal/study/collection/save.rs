//! Writing a collection, with every byte of text that was not edited.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use super::{BYTE_ORDER_MARK, Collection, Origin, stamp};
use crate::os::files::{self, Spool};
use crate::pdn::PDN_FILE;

/// A file in the making, with the line ends of the old one.
struct Draft {
    bytes: Spool,
    has_carriage_returns: bool,
    /// The line ends with which the text ends so far, up to two.
    line_ends: usize,
    /// A game that was written anew brings its own blank line.
    skips_blanks: bool,
}

impl Draft {
    fn copy(&mut self, text: impl Read) -> io::Result<()> {
        let mut text = BufReader::with_capacity(1 << 16, text);
        while let whole @ [_, ..] = text.fill_buf()? {
            let piece = if self.skips_blanks { whole.trim_ascii_start() } else { whole };
            self.skips_blanks &= piece.is_empty();
            let ends = piece.iter().rev().take_while(|&&byte| byte == b'\n').count();
            self.line_ends = 2.min(ends + if ends == piece.len() { self.line_ends } else { 0 });
            if self.has_carriage_returns {
                self.bytes
                    .push(Vec::from_iter(piece.split(|&byte| byte == b'\n')).join(&b"\r\n"[..]))?;
            } else {
                self.bytes.push(piece)?;
            }
            let length = whole.len();
            text.consume(length);
        }
        Ok(())
    }

    fn game(&mut self, text: &str) -> io::Result<()> {
        self.skips_blanks = false;
        self.copy(&b"\n\n"[self.line_ends..])?;
        self.copy(text.as_bytes())?;
        self.skips_blanks = true;
        Ok(())
    }
}

impl Collection {
    pub fn is_in(&self, path: &Path) -> bool {
        self.path().is_some_and(|own| files::is_same_file(own, path))
    }

    /// From now on this is the collection's file. It gives what there is to say of that.
    pub fn save(&mut self, path: &Path) -> Result<String> {
        let (name, own) = (path.display(), self.origin.as_ref().filter(|_| self.is_in(path)));
        let mut said = format!("Saved {name}");
        files::check_writable(path)?;
        match own.filter(|_| path.exists()) {
            None => files::check_output(path, PDN_FILE)?,
            Some(origin) if origin.stamp != stamp(path) => {
                bail!("{name} has changed on disk: save under another name");
            }
            Some(origin) if !origin.is_verbatim => {
                let copy = backup_name(path);
                fs::copy(path, &copy)
                    .map_err(|why| anyhow!("cannot write {}: {why}", copy.display()))?;
                said += &format!(" in UTF-8; the old file is {}", copy.display());
            }
            Some(_) => {}
        }
        self.draft()?.save(path)?;
        self.settled.append(&mut self.unsaved);
        self.journal.clear();
        self.set_origin(Origin { path: path.into(), stamp: stamp(path), is_verbatim: true });
        Ok(said)
    }

    /// The games whose text is not in the spool. A new one that has stayed empty is left out.
    fn changes(&self) -> BTreeMap<usize, String> {
        let mut changes = self.settled.clone();
        changes.extend(self.unsaved.clone());
        changes.retain(|&index, _| !self.is_blank(index));
        changes
    }

    fn draft(&mut self) -> io::Result<Spool> {
        let (bytes, has_carriage_returns) = (Spool::default(), self.has_carriage_returns);
        let mut draft = Draft { bytes, has_carriage_returns, line_ends: 2, skips_blanks: false };
        if self.has_byte_order_mark {
            draft.bytes.push(BYTE_ORDER_MARK)?;
        }
        let (mut copied, end) = (0, self.text.length()?);
        for (index, text) in self.changes() {
            let span = self.spans.get(index).cloned().unwrap_or(end..end);
            draft.copy(self.text.part(copied..span.start)?)?;
            draft.game(&text)?;
            copied = span.end;
        }
        draft.copy(self.text.part(copied..end)?)?;
        Ok(draft.bytes)
    }

    /// Whether all its games were made here, so that [`Self::add_to`] takes all that it holds.
    pub fn is_new(&self) -> bool {
        self.spans.is_empty()
    }

    /// Puts the games after those of another collection, saves that, and becomes it. It gives what
    /// there is to say of that, and the new index of the game at `index`.
    pub fn add_to(
        &mut self,
        mut other: Self,
        path: &Path,
        index: usize,
    ) -> Result<(String, usize)> {
        let mut moved = 0;
        for (at, text) in self.changes() {
            let added = other.add(&self.parse(at, &text)?.0)?;
            moved = if at == index { added } else { moved };
        }
        let said = other.save(path)?;
        std::mem::replace(self, other).discard();
        Ok((said, moved))
    }
}

fn backup_name(path: &Path) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    while Path::new(&name).exists() {
        name.push(".bak");
    }
    name.into()
}
