use std::fs;

use encoding_rs::{IBM866, KOI8_R, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use super::*;

/// The text, and the warnings.
fn read(bytes: &[u8], label: Option<&str>) -> (String, String) {
    let mut reader = TextReader::new(bytes, label.map(|label| label.parse().unwrap()));
    let mut text = Vec::new();
    while reader.read_into(&mut text).unwrap() {}
    (String::from_utf8(text).unwrap(), reader.take_warnings().join("\n"))
}

#[test]
fn a_code_page_is_guessed_and_named_however_late_it_shows() {
    for (page, names) in [
        (WINDOWS_1250, "Novák, Jiří\"]\n[Black \"Šťastný, Čeněk"),
        (WINDOWS_1251, "Иванов Б."),
        (WINDOWS_1252, "Müller Éric"),
        (KOI8_R, "Иванов, Борис\"]\n[Black \"Петров, Сергей"),
        (IBM866, "Иванов, Борис\"]\n[Black \"Петров, Сергей"),
    ] {
        for lines_before in [0, 65_530, 400_000] {
            let text = format!("{}[White \"{names}\"]\n", "*\n".repeat(lines_before));
            let (read, warnings) = read(&page.encode(&text).0, None);
            assert!(read == text, "{}: {}", page.name(), &read[2 * lines_before..]);
            // KOI8-U is KOI8-R with Ukrainian letters.
            assert!(warnings.contains(page.name().trim_end_matches('R')), "{warnings}");
        }
    }
}

#[test]
fn unicode_and_a_named_encoding_need_no_warning() {
    let (text, clean) = ("é\r\nж\rb\n".repeat(70_000), "é\nж\nb\n".repeat(70_000));
    let wide = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    };
    let marked = format!("\u{feff}{text}");
    for (bytes, label) in [
        (text.clone().into_bytes(), None),
        (marked.clone().into_bytes(), None),
        (wide(&marked, u16::to_le_bytes), None),
        (wide(&marked, u16::to_be_bytes), None),
        (wide(&text, u16::to_le_bytes), Some("utf-16le")),
    ] {
        assert!(read(&bytes, label) == (clean.clone(), String::new()), "{:?}", &bytes[..4]);
    }
    assert_eq!(read(b"\xe9", Some("cp1251")), ("й".into(), String::new()));
    assert!("klingon".parse::<Encoding>().is_err());
}

#[test]
fn bytes_that_are_no_text_are_named() {
    let refusal = Encoding::decode(b"a\0\r\0\n\0b\0", None).unwrap_err().to_string();
    assert!(refusal.contains("--encoding utf-16le"), "{refusal}");
    assert!(read(b"\xe9 ", Some("utf-8")).1.contains("not UTF-8"));
}

#[test]
fn a_file_is_guessed_as_a_whole() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let late = WINDOWS_1251.encode("Иванов, Борис").0;
    fs::write(&file, [&vec![b' '; 9 << 20][..], &late].concat()).unwrap();
    assert_eq!(Encoding::of_file(file.path()).map(Encoding::name), Some("windows-1251"));
}

#[test]
fn added_text_reads_back_or_is_refused() {
    let (old, new) = ("[White \"Петров Алексей\"]\r\n", "[White \"Кузнецов\"]\n");
    let wide = format!("\u{feff}{old}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    for file in [old.as_bytes().to_vec(), WINDOWS_1251.encode(old).0.into_owned(), wide] {
        let added = TextStyle::of(&file[..], None).unwrap().encode(new).unwrap();
        let whole = Encoding::decode(&[file, added].concat(), None).unwrap();
        assert_eq!(whole.text, format!("{old}{}", new.replace('\n', "\r\n")));
    }
    let mut cyrillic = TextStyle::of(&WINDOWS_1251.encode(old).0[..], None).unwrap();
    assert!(matches!(cyrillic.encode("Jiří"), Err(EncodeError::MissingLetter { letter: 'ř', .. })));
    let mut western = TextStyle::of(&b"[White \"Andr\xe9\"]\n"[..], None).unwrap();
    assert!(matches!(
        western.encode(&"Êóçíåöîâ ".repeat(9)),
        Err(EncodeError::ChangedGuess { .. })
    ));
}

#[test]
fn short_western_names_are_decoded() {
    for name in ["André", "Müller", "Søren", "François", "Tjalling Goedemoed"] {
        let decode = |bytes: &[u8]| Encoding::decode(bytes, None).unwrap().text;
        assert_eq!([decode(&WINDOWS_1252.encode(name).0), decode(name.as_bytes())], [name; 2]);
    }
}
