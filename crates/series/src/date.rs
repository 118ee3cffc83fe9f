//! One cell as a date, a time of day or both.

use std::collections::HashMap;
use std::iter::repeat;
use std::sync::LazyLock;

use chrono::{NaiveDate, Weekday};

use crate::columns::DateOrder;
use crate::days::{DAY_MS, HOUR_MS};
use crate::names::lists;

const MAX_BYTES: usize = 80;

/// English, German, French, Spanish, Italian, Portuguese and Dutch.
const MONTHS: [&str; 12] = [
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février fevrier febrero febbraio fevereiro februari",
    "march märz mrz maerz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre decembre diciembre dicembre dezembro",
];
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday \
    montag dienstag mittwoch donnerstag freitag samstag sonntag \
    lundi mardi mercredi jeudi vendredi samedi dimanche \
    lunes martes miércoles jueves viernes sábado domingo";
/// Minutes east of Greenwich. Where a name is shared, as CST is, the commoner zone has it.
const ZONES: [(&str, i64); 16] = [
    ("utc gmt ut wet", 0),
    ("cet mez bst west", 60),
    ("cest mesz eet", 120),
    ("eest msk", 180),
    ("ist", 330),
    ("jst kst", 540),
    ("aest", 600),
    ("aedt", 660),
    ("nzst", 720),
    ("nzdt", 780),
    ("hkt sgt awst", 480),
    ("edt", -240),
    ("est cdt", -300),
    ("cst mdt", -360),
    ("mst pdt", -420),
    ("pst", -480),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Date {
    Known(NaiveDate),
    /// Day and month in either order, then the year.
    YearLast([u32; 3]),
    /// Three numbers of up to two digits.
    Short([u32; 3]),
}

impl Date {
    pub fn read(self, order: DateOrder) -> Option<NaiveDate> {
        match (self, order) {
            (Self::Known(date), _) => Some(date),
            (Self::YearLast([d, m, y]), DateOrder::Dmy)
            | (Self::YearLast([m, d, y]), DateOrder::Mdy) => ymd(y, m, d),
            (Self::YearLast(_), DateOrder::Ymd) => None,
            (Self::Short([d, m, y]), DateOrder::Dmy)
            | (Self::Short([m, d, y]), DateOrder::Mdy)
            | (Self::Short([y, m, d]), DateOrder::Ymd) => ymd(full_year(y), m, d),
        }
    }
}

pub fn ymd(year: u32, month: u32, day: u32) -> Option<NaiveDate> {
    (1..=9999).contains(&year).then(|| NaiveDate::from_ymd_opt(year as i32, month, day))?
}

/// Two digits mean 1969 to 2068, as in POSIX.
pub fn full_year(year: u32) -> u32 {
    match year {
        0..69 => year + 2000,
        69..100 => year + 1900,
        _ => year,
    }
}

/// From 1, for a month's name or at least its first three letters.
pub fn month(word: &str) -> Option<u32> {
    static BY_PREFIX: LazyLock<HashMap<&str, u32>> = LazyLock::new(|| {
        let names = MONTHS.iter().zip(1..).flat_map(|(names, at)| names.split(' ').zip(repeat(at)));
        let prefixes = |(name, at): (&'static str, u32)| {
            (3..=name.len()).filter_map(move |length| Some((name.get(..length)?, at)))
        };
        names.flat_map(prefixes).collect()
    });
    BY_PREFIX.get(word.trim_end_matches('.').to_lowercase().as_str()).copied()
}

/// The time of day, with its zone if it has one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    pub ms: i64,
    pub offset_ms: Option<i64>,
}

impl Clock {
    /// For a cell that holds nothing else.
    pub fn parse(cell: &str) -> Option<Self> {
        Pieces::of(cell).filter(|pieces| pieces.count == 0 && pieces.month.is_none())?.clock()
    }

    /// `offset_ms` applies if the cell names no zone.
    pub fn utc_ms(self, offset_ms: i64) -> i64 {
        self.ms - self.offset_ms.unwrap_or(offset_ms)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WrittenTime {
    pub date: Date,
    pub clock: Option<Clock>,
}

impl WrittenTime {
    /// A bare number is never a stamp: only its column can tell what it counts.
    pub fn parse(cell: &str) -> Option<Self> {
        let pieces = Pieces::of(cell)?;
        let date = pieces.date()?;
        [DateOrder::Dmy, DateOrder::Mdy, DateOrder::Ymd]
            .into_iter()
            .find_map(|it| date.read(it))?;
        Some(Self { date, clock: pieces.clock() })
    }
}

/// A run of digits.
#[derive(Clone, Copy, Default)]
struct Run {
    value: u32,
    length: usize,
}

/// What a cell holds, in whatever order.
#[derive(Default)]
struct Pieces {
    numbers: [Run; 3],
    count: usize,
    month: Option<u32>,
    leads_with_month: bool,
    /// The Q, W or M of 2024-Q1, 2024-W05 or 2024M01, in lower case.
    period: Option<u8>,
    /// Whether a mark that no plain number has stands between the pieces.
    is_joined: bool,
    clock_ms: Option<i64>,
    offset_ms: Option<i64>,
}

impl Pieces {
    fn of(cell: &str) -> Option<Self> {
        if cell.len() > MAX_BYTES {
            return None;
        }
        let mut pieces = Self::default();
        let mut rest = cell;
        while let Some(c) = rest.chars().next() {
            let has_clock = pieces.clock_ms.is_some();
            match c {
                '0'..='9' => pieces.take_number(&mut rest)?,
                '+' | '-' if has_clock && starts_with_digit(&rest[1..]) && pieces.count > 0 => {
                    pieces.take_offset(&mut rest)?;
                }
                '+' | '-' if has_clock && rest.len() <= 6 => pieces.take_offset(&mut rest)?,
                // A zone's long name may follow its offset.
                '(' | '[' if pieces.offset_ms.is_some() => break,
                '-' | '/' | '\'' | '年' | '月' | '日' | '년' | '월' | '일' => {
                    if rest.len() == cell.len() && c != '\'' {
                        return None;
                    }
                    pieces.is_joined = true;
                    rest = &rest[c.len_utf8()..];
                }
                ' ' | '.' | ',' | ':' | '_' | '(' | ')' => rest = &rest[1..],
                _ => pieces.take_word(&mut rest)?,
            }
        }
        Some(pieces)
    }

    fn take_number(&mut self, rest: &mut &str) -> Option<()> {
        let run = take_run(rest)?;
        let is_dated = self.count + usize::from(self.month.is_some()) == 3;
        if self.clock_ms.is_none() && (is_dated || run.length <= 2 && rest.starts_with(':')) {
            return self.take_clock(run, rest);
        }
        if run.length == 8 && self.count == 0 && !rest.is_empty() && !rest.starts_with(['.', ',']) {
            let parts = [(run.value / 10_000, 4), (run.value / 100 % 100, 2), (run.value % 100, 2)];
            self.numbers = parts.map(|(value, length)| Run { value, length });
            self.count = 3;
            return Some(());
        }
        *self.numbers.get_mut(self.count)? = run;
        self.count += 1;
        Some(())
    }

    fn take_clock(&mut self, first: Run, rest: &mut &str) -> Option<()> {
        let mut next = || {
            let mut after = rest.strip_prefix([':', '.', 'h'])?;
            let run = take_run(&mut after).filter(|run| run.length <= 2)?;
            *rest = after;
            Some(run.value)
        };
        let (hour, minute, second) = match first.length {
            1 | 2 => (first.value, next().unwrap_or(0), next().unwrap_or(0)),
            4 => (first.value / 100, first.value % 100, 0),
            6 => (first.value / 10_000, first.value / 100 % 100, first.value % 100),
            _ => return None,
        };
        let mut ms = i64::from((hour * 60 + minute) * 60 + second) * 1000;
        if let Some(fraction) = rest.strip_prefix(['.', ',']).filter(|it| starts_with_digit(it)) {
            let digits = fraction.bytes().take_while(u8::is_ascii_digit);
            *rest = &fraction[digits.clone().count()..];
            ms +=
                digits.zip([100, 10, 1]).map(|(d, worth)| i64::from(d - b'0') * worth).sum::<i64>();
        }
        self.clock_ms = Some(ms);
        (ms <= DAY_MS && minute < 60 && second <= 60).then_some(())
    }

    fn take_offset(&mut self, rest: &mut &str) -> Option<()> {
        let sign = if rest.starts_with('-') { -1 } else { 1 };
        *rest = &rest[1..];
        let run = take_run(rest)?;
        let (hours, minutes) = match rest.strip_prefix(':') {
            Some(after) => {
                *rest = after;
                (run.value, take_run(rest)?.value)
            }
            None if run.length > 2 => (run.value / 100, run.value % 100),
            None => (run.value, 0),
        };
        (hours <= 14 && minutes < 60)
            .then(|| self.offset_ms = Some(sign * i64::from(hours * 60 + minutes) * 60_000))
    }

    fn take_word(&mut self, rest: &mut &str) -> Option<()> {
        let length = rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len());
        let (word, after) = rest.split_at(length);
        *rest = after;
        let is = |list| lists(list, word);
        match word {
            "" => return None,
            "T" | "t" => {}
            "Z" | "z" => self.offset_ms = Some(0),
            "Q" | "q" | "W" | "M" if self.clock_ms.is_none() => {
                self.period = Some(word.as_bytes()[0].to_ascii_lowercase());
            }
            _ if word.len() <= 2 && is("am pm a p") => {
                let hour = self.clock_ms? / HOUR_MS;
                let afternoon = if is("pm p") || hour > 12 { 12 } else { 0 };
                self.clock_ms = Some(self.clock_ms? + (hour % 12 + afternoon - hour) * HOUR_MS);
            }
            _ if self.clock_ms.is_some() && is("m h uhr") => {}
            _ if word.len() == 1 => return None,
            _ if word.len() <= 3 && is("st nd rd th er at of de del um à") => {}
            _ => return self.take_name(word),
        }
        Some(())
    }

    /// A zone, a month or a weekday.
    fn take_name(&mut self, word: &str) -> Option<()> {
        if self.clock_ms.is_some()
            && let Some((_, minutes)) = ZONES.iter().find(|(names, _)| lists(names, word))
        {
            self.offset_ms = self.offset_ms.or(Some(minutes * 60_000));
        } else if let Some(month) = month(word) {
            // The last one counts, because "mar" is also a Tuesday.
            self.month = Some(month);
            self.leads_with_month = self.count == 0;
        } else {
            let word = word.to_lowercase();
            WEEKDAYS.split(' ').find(|day| word.len() >= 2 && day.starts_with(&word))?;
        }
        Some(())
    }

    fn clock(&self) -> Option<Clock> {
        Some(Clock { ms: self.clock_ms?, offset_ms: self.offset_ms })
    }

    fn date(&self) -> Option<Date> {
        let [a, b, c] = self.numbers.map(|run| run.value);
        let known = match (self.month, self.numbers.map(|run| run.length)) {
            (None, [4, 1 | 2, 1 | 2]) if self.period == Some(b'w') => {
                let weekday = Weekday::try_from(u8::try_from(c).ok()?.checked_sub(1)?).ok()?;
                NaiveDate::from_isoywd_opt(a as i32, b, weekday)
            }
            (None, [4, 1 | 2, 1 | 2]) => ymd(a, b, c),
            (None, [1 | 2, 1 | 2, 4]) => return Some(Date::YearLast([a, b, c])),
            (None, [1 | 2, 1 | 2, 2]) => return Some(Date::Short([a, b, c])),
            (None, [4, 1 | 2, 0]) => self.start_of_period(a, b),
            (None, [1 | 2, 4, 0]) => self.start_of_period(b, a),
            (Some(month), [4, 1 | 2, 0]) => ymd(a, month, b),
            (Some(month), [1 | 2, 4, 0]) => ymd(b, month, a),
            (Some(month), [1 | 2, 2, 0]) => ymd(full_year(b), month, a),
            (Some(month), [4, 0, 0]) => ymd(a, month, 1),
            // Excel shows a month as Jan-24. With a space, that would be a day.
            (Some(month), [2, 0, 0]) if self.is_joined && self.leads_with_month => {
                ymd(full_year(a), month, 1)
            }
            _ => None,
        };
        known.map(Date::Known)
    }

    fn start_of_period(&self, year: u32, number: u32) -> Option<NaiveDate> {
        match self.period {
            Some(b'q') => ymd(year, (number * 3).checked_sub(2)?, 1),
            Some(b'w') => NaiveDate::from_isoywd_opt(year as i32, number, Weekday::Mon),
            None if !self.is_joined => None,
            _ => ymd(year, number, 1),
        }
    }
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn take_run(rest: &mut &str) -> Option<Run> {
    let length = rest.bytes().take_while(u8::is_ascii_digit).count();
    let (digits, after) = rest.split_at(length);
    *rest = after;
    let value = || digits.bytes().fold(0, |sum, byte| sum * 10 + u32::from(byte - b'0'));
    (1..=8).contains(&length).then(|| Run { value: value(), length })
}
