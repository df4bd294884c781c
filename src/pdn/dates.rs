//! Dates as tags and users write them.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_while_m_n, take_while1};
use nom::character::complete::{digit1, one_of, u16};
use nom::combinator::{all_consuming, map_opt, not, opt, value};
use nom::sequence::{preceded, terminated};

type Parsed<'a, T> = nom::IResult<&'a str, T, ()>;

/// The tags that may date a game, the best first.
pub const DATE_TAGS: [&str; 8] =
    ["Date", "UTCDate", "EventDate", "Datum", "Data", "Fecha", "Year", "Anno"];

/// How each month's name starts in English, Dutch, German and French.
const MONTHS: [&[&str]; 12] = [
    &["jan"],
    &["feb", "fév"],
    &["mar", "maa", "mär", "mrt"],
    &["apr", "avr"],
    &["may", "mei", "mai"],
    &["jun", "juin"],
    &["jul", "juil"],
    &["aug", "aoû"],
    &["sep"],
    &["oct", "okt"],
    &["nov"],
    &["dec", "dez", "déc"],
];

/// The year, the month and the day, which sort as dates do.
type Day = (u16, u16, u16);

/// The first and last days that a date may mean: `2019` is a whole year.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Period {
    pub first: Day,
    pub last: Day,
}

impl Period {
    /// There is none for a day that no calendar has.
    fn new(year: u16, month: Option<u16>, day: Option<u16>) -> Option<Self> {
        let Some(month) = month else {
            return Some(Self { first: (year, 1, 1), last: (year, 12, 31) });
        };
        let days = 1..=days_in(year, month);
        let (first, last) = day.map_or((1, *days.end()), |day| (day, day));
        ((1..=12).contains(&month) && days.contains(&first))
            .then_some(Self { first: (year, month, first), last: (year, month, last) })
    }

    /// A date that a user gives: `2019`, `2019-03`, `2019.03.02` or `2.3.2019`.
    pub fn parse(text: &str) -> Option<Self> {
        Some(all_consuming(alt((year_first, day_first))).parse(text.trim()).ok()?.1)
    }

    /// When a game was played. Of a date that is unclear, such as `01/02/2024`, the year counts.
    pub fn of_tags<'a>(tag: impl Fn(&str) -> Option<&'a str>) -> Option<Self> {
        DATE_TAGS.into_iter().filter_map(tag).find_map(|text| {
            let clear = alt((year_first, day_first)).parse(text.trim()).ok();
            let mut numbers = text.split(|sign: char| !sign.is_ascii_digit());
            let any_year = || Self::new(numbers.find_map(|it| year(it).ok())?.1, None, None);
            clear.map(|(_, period)| period).or_else(any_year)
        })
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.first <= other.last && other.first <= self.last
    }
}

fn days_in(year: u16, month: u16) -> u16 {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        2 => 28 + u16::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

fn number(min_digits: usize, max_digits: usize) -> impl Fn(&str) -> Parsed<'_, u16> {
    move |input| {
        let digits = take_while_m_n(min_digits, max_digits, |sign: char| sign.is_ascii_digit());
        terminated(digits.and_then(u16), not(digit1)).parse(input)
    }
}

/// `0000` stands for an unknown year.
fn year(input: &str) -> Parsed<'_, u16> {
    map_opt(number(4, 4), |year| (year > 0).then_some(year)).parse(input)
}

fn year_first(input: &str) -> Parsed<'_, Period> {
    let unknown = || value(None, take_while1(|sign| sign == '?'));
    let part = || opt(preceded(one_of(".-/"), alt((number(1, 2).map(Some), unknown()))));
    let period = |(year, month, day): (_, Option<_>, Option<_>)| {
        Period::new(year, month.flatten(), day.flatten())
    };
    map_opt((year, part(), part()), period).parse(input)
}

fn day_first(input: &str) -> Parsed<'_, Period> {
    let gap = || take_while1(|sign| ".-/ ".contains(sign));
    let month_name = map_opt(take_while1(char::is_alphabetic), |name: &str| {
        let name = name.to_lowercase();
        let fits = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
        (1..).zip(MONTHS).find(|(_, starts)| fits(starts)).map(|(month, _)| month)
    });
    let period = |(day, sign, month, _, year)| {
        // Americans, who write slashes, put the month first.
        let is_unclear = sign == "/" && day <= 12 && day != month;
        if is_unclear { None } else { Period::new(year, Some(month), Some(day)) }
    };
    map_opt((number(1, 2), gap(), alt((number(1, 2), month_name)), gap(), year), period)
        .parse(input)
}

/// The day in UTC, as the `Date` tag has it.
///
/// ```
/// assert_eq!(damier::date(951_782_400), "2000.02.29");
/// ```
pub fn date(seconds_since_1970: u64) -> String {
    let mut days = seconds_since_1970 / 86_400;
    for year in 1970..10_000 {
        for month in 1..=12 {
            match days.checked_sub(days_in(year, month).into()) {
                Some(later) => days = later,
                None => return format!("{year}.{month:02}.{:02}", days + 1),
            }
        }
    }
    "????.??.??".into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_dates() {
        assert_eq!(
            [0, 951_782_400, 1_798_761_599, u64::MAX].map(date),
            ["1970.01.01", "2000.02.29", "2026.12.31", "????.??.??"]
        );
    }

    #[test]
    fn a_tag_gives_as_much_as_is_clear() {
        let read = |text| Period::of_tags(|name| (name == "Date").then_some(text));
        for (same, texts) in [
            ("2009-04-17", ["2009.4.17", "17.04.2009", "17 april 2009", "2009.04.17 - 2009.04.19"]),
            ("2009", ["2009-??-??", "2009.", "01/02/2009", "2009.00.00"]),
        ] {
            assert_eq!(texts.map(read), [Some(Period::parse(same).unwrap()); 4], "{same}");
        }
        assert_eq!(["????.??.??", "03.07.20", "0000.00.00"].map(read), [None; 3]);
    }
}
