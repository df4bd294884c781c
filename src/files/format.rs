//! How every binary file begins: a signature, then the format's version in two bytes, low first.

use std::io::Read;

use super::FileFault;

/// A kind of file. Every version up to the present one is read, and a newer one is refused.
pub struct Format {
    /// What messages call it, such as "weights file".
    pub name: &'static str,
    pub signature: &'static [u8],
    /// The latest version. The first is 1.
    pub version: u16,
}

impl Format {
    pub fn header(&self) -> Vec<u8> {
        [self.signature, &self.version.to_le_bytes()].concat()
    }

    /// That of the version before, unless a file needs the latest, so that older releases open it.
    pub fn header_for(&self, needs_latest: bool) -> Vec<u8> {
        Self { version: self.version - u16::from(!needs_latest), ..*self }.header()
    }

    /// Takes the header off a file or a slice, and gives its version. Nothing more is read, so a
    /// foreign file of any size is refused at once.
    pub fn read_header(&self, input: &mut dyn Read) -> Result<u16, FileFault> {
        let mut header = Vec::new();
        input.take(self.signature.len() as u64 + 2).read_to_end(&mut header)?;
        let version = header.strip_prefix(self.signature).ok_or(FileFault::Foreign(self.name))?;
        match version.try_into().map(u16::from_le_bytes) {
            Ok(0) | Err(_) => Err(FileFault::Damaged),
            Ok(found) if found > self.version => {
                Err(FileFault::Newer { found, known: self.version })
            }
            Ok(found) => Ok(found),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTES: Format = Format { name: "notebook", signature: b"NOTES", version: 2 };

    fn read(mut bytes: &[u8]) -> Result<(u16, &[u8]), String> {
        let version = NOTES.read_header(&mut bytes).map_err(|fault| fault.to_string())?;
        Ok((version, bytes))
    }

    #[test]
    fn older_versions_are_read_and_all_else_is_named() {
        assert_eq!(read(&NOTES.header()), Ok((2, &b""[..])));
        assert_eq!(read(b"NOTES\x01\0body"), Ok((1, &b"body"[..])));
        for (bytes, cause) in [
            (&b"NOTES\x03\0"[..], "format 3 is newer"),
            (b"NOTES\0\0", "damaged"),
            (b"NOTES\x01", "cut short"),
            (b"GIF89a", "not a Damier notebook"),
            (b"", "not a Damier notebook"),
        ] {
            assert!(read(bytes).unwrap_err().contains(cause), "{cause}");
        }
    }
}
