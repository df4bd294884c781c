//! When two spellings name one player.

/// From here on letters are East Asian, and many that differ have the same Latin spelling.
const FIRST_IDEOGRAPH: char = '\u{2e80}';
/// Comparing two names takes the product of their words, so further ones are dropped.
const MAX_WORDS: usize = 32;

/// A player's name, apart from its letter case, accents, punctuation and order of words. Greek and
/// Cyrillic count as their Latin spelling.
///
/// ```
/// use damier::PlayerName;
///
/// let name = PlayerName::new;
/// assert_eq!(name("Zkušební, Věra"), name("vera zkusebni"));
/// assert!(name("Sijbrands, Ton").contains(&name("sijbr")));
/// assert!(name("T. Sijbrands").contains(&name("Ton Sijbrands")));
/// assert!(!name("Jansen, Piet").contains(&name("Jan Jansen")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PlayerName {
    /// Folded, the longest first, with a space between them.
    words: Box<str>,
}

/// Text in lower case and without accents, with a space for each punctuation mark.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter >= FIRST_IDEOGRAPH && letter.is_alphanumeric() {
            folded.push(letter);
            continue;
        }
        let latin = deunicode::deunicode_char(letter).unwrap_or(" ");
        for sign in latin.chars().filter(|&sign| sign != '\'') {
            folded.push(if sign.is_alphanumeric() { sign.to_ascii_lowercase() } else { ' ' });
        }
    }
    folded
}

impl PlayerName {
    /// The name as a tag or a user spells it.
    pub fn new(name: &str) -> Self {
        let folded = fold(name);
        let mut words = Vec::from_iter(folded.split_whitespace().take(MAX_WORDS));
        words.sort_unstable_by_key(|&word| (std::cmp::Reverse(word.len()), word));
        Self { words: words.join(" ").into() }
    }

    /// Whether it has no letter or digit, as `?` has none.
    pub fn is_unknown(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether each word of `part` is within a word of its own in this name. An initial here stands
    /// for any word that starts with it, as long as some word is really found.
    pub fn contains(&self, part: &Self) -> bool {
        let is_anchored = part.words().any(|word| self.words.contains(word));
        let fits = |wanted: &str, own: &str| own.contains(wanted) || is_initial(own, wanted);
        part.is_unknown() || is_anchored && self.has_partners_for(part, fits)
    }

    /// Whether the two may be one person, of whom one has only initials or a surname. With
    /// `allows_typos` a long word may also be spelt a little otherwise.
    pub(super) fn may_be(&self, other: &Self, allows_typos: bool) -> bool {
        let is_same = |one: &str, another: &str| {
            one.len() > 1 && one == another || allows_typos && is_respelling(one, another)
        };
        let fits = |one: &str, another: &str| {
            is_same(one, another) || is_initial(one, another) || is_initial(another, one)
        };
        self == other
            || self.words().any(|one| other.words().any(|another| is_same(one, another)))
                && (self.has_partners_for(other, fits) || other.has_partners_for(self, fits))
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.words.split_ascii_whitespace()
    }

    /// Whether each word of `other` fits a different word of this name. A word takes the partner
    /// that is nearest in length, which leaves the rest for the words that need them.
    fn has_partners_for(&self, other: &Self, fits: impl Fn(&str, &str) -> bool) -> bool {
        let mut taken = [false; MAX_WORDS];
        other.words().all(|wanted| {
            let free =
                self.words().enumerate().filter(|&(at, own)| !taken[at] && fits(wanted, own));
            let partner = free.min_by_key(|(_, own)| own.len().abs_diff(wanted.len()));
            partner.inspect(|&(at, _)| taken[at] = true).is_some()
        })
    }
}

fn is_initial(letter: &str, word: &str) -> bool {
    matches!(letter.as_bytes(), [b'a'..=b'z']) && word.starts_with(letter)
}

/// As `Sybrands` is of `Sijbrands`. Short words and numbered engines differ by as little.
fn is_respelling(one: &str, another: &str) -> bool {
    let is_long_word = |word: &str| {
        (6..=40).contains(&word.len()) && word.bytes().all(|letter| letter.is_ascii_alphabetic())
    };
    is_long_word(one)
        && is_long_word(another)
        && one[..1] == another[..1]
        && strsim::osa_distance(one, another) <= one.len().max(another.len()) / 4
}
