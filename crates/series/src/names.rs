//! What the words in headers and cells mean. Each list is in lower case, separated by spaces.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::columns::DateOrder;

/// How much of a name is taken apart into words.
const MAX_CHARACTERS: usize = 200;

const MISSING: &str = "na n/a n.a. nan null nil none missing nd n.d. nat k.a. inf -inf infinity";
const TOTALS: &str = "total totals subtotal sum average mean summe gesamt totale totaal somme";
const TIMES: &str = "date dates time datetime timestamp epoch unix unixtime \
    datum zeit uhrzeit zeitpunkt zeitstempel fecha tijd дата время 日付 日期";
/// These mean a time only when they stand alone: "data" is a date, but "data used" is not.
const BARE_TIMES: &str = "data period when ds dt ts hora heure ora";
/// These words for a time also name a length of time.
const DURATIONS: &str = "time zeit tijd время";
const COUNTING: &str = "nth index idx number no nr of fiscal calendar tax school water model";
const LATER_TIMES: &str = "updated modified edited end ended until exported due expires";
const IDENTIFIERS: &str = "id uid uuid code zip zipcode postcode sku isbn fips phone \
    flag flags qc qn qa status version";
const COUNTERS: &str = "index idx no nr num row record unnamed unnamed0 station key quality";
const COORDINATES: &str = "lat latitude lon lng long longitude easting northing";
const DIRECTIONS: &str = "direction dir wdir winddir winddirection wd bearing heading azimuth \
    richtung windrichtung";
const UNITS: &str = "mm cm m km in ft g kg lb s ms min h hr hpa mb kpa w kw kwh v c f k deg \
    degc degrees mph knots ppm eur usd gbp count utc ts rn avg smp unit units";

/// A piece of a time that has a column to itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Year,
    Quarter,
    Month,
    Week,
    Day,
    DayOfYear,
    Hour,
    Minute,
    Second,
}

const PARTS: [(Part, &str); 9] = [
    (Part::Year, "year yr yyyy yy jahr année annee año ano anno jaar год 年"),
    (Part::Quarter, "quarter qtr quartal trimestre"),
    (Part::Month, "month mo mon mm monat mois mes mês mese maand месяц 月"),
    (Part::Week, "week wk isoweek weeknumber woche kw semaine semana"),
    (Part::Day, "day date dy dd dayofmonth tag jour día dia giorno dag день 日"),
    (Part::DayOfYear, "doy dayofyear yday julianday"),
    (Part::Hour, "hour hr hh stunde heure hora ora uur"),
    (Part::Minute, "minute mi mn minuto"),
    (Part::Second, "second sec ss sekunde"),
];

pub fn lists(list: &str, word: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|it| it.eq_ignore_ascii_case(word.as_bytes()))
}

/// A name with only its letters and digits, in lower case.
pub fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub fn without_unit(name: &str) -> &str {
    name.split(['(', '[']).next().filter(|stem| !stem.is_empty()).unwrap_or(name)
}

pub fn is_missing(cell: &str) -> bool {
    match cell.as_bytes() {
        [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] | [b'a'..=b'z' | b'A'..=b'Z'] => false,
        // Spreadsheet errors: #N/A, #DIV/0!, #NAME?, #NV.
        [b'#', .., b'!' | b'?'] if !cell.contains(' ') => true,
        [b'#', rest @ ..] if !rest.is_empty() => matches!(rest, b"N/A" | b"NA" | b"NV"),
        _ => cell.bytes().all(|byte| b"-.?*:".contains(&byte)) || lists(MISSING, cell),
    }
}

/// Whether a name says nothing but that this is a time, unlike "Time on page".
pub fn is_only_time(name: &str) -> bool {
    // Every line of text between rows is asked this, so the lists are looked up in a set.
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let lists = PARTS.iter().map(|&(_, list)| list).chain([TIMES, BARE_TIMES]);
        lists.flat_map(|list| list.split(' ')).collect()
    });
    name.len() > 1 && WORDS.contains(key(without_unit(name)).as_str())
}

pub fn is_total(cell: &str) -> bool {
    cell.len() < 20
        && cell.trim_end_matches(':').rsplit(' ').next().is_some_and(|last| lists(TOTALS, last))
}

pub fn is_unit(cell: &str) -> bool {
    is_missing(cell)
        || cell.starts_with(['(', '[', '°', '%', '$', '€', '£'])
        || (cell.contains('/') && cell.len() <= 6)
        || cell.to_ascii_lowercase().starts_with("yy")
        || lists(UNITS, cell)
}

/// A column's name, taken apart.
pub struct Name {
    /// The words before the unit.
    words: Vec<String>,
    /// The words run together.
    stem: String,
    /// The whole name run together, with its unit.
    key: String,
}

impl Name {
    pub fn new(name: &str) -> Self {
        let mut spaced = String::new();
        let mut previous = ' ';
        for c in without_unit(name).chars().take(MAX_CHARACTERS) {
            if c.is_uppercase() && previous.is_lowercase() {
                spaced.push(' ');
            }
            spaced.extend(c.to_lowercase());
            previous = c;
        }
        let words = spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let words: Vec<_> = words.map(String::from).collect();
        Self { stem: words.concat(), words, key: key(name) }
    }

    fn has(&self, list: &str) -> bool {
        self.words.iter().any(|word| lists(list, word))
    }

    fn is(&self, list: &str) -> bool {
        lists(list, &self.stem)
    }

    pub fn part(&self) -> Option<Part> {
        PARTS.iter().find(|(_, list)| self.is(list)).map(|&(part, _)| part)
    }

    /// The unit in a name such as "Nth day", "Day index" or "Fiscal year".
    pub fn counted_part(&self) -> Option<Part> {
        let named = PARTS.iter().find(|(_, list)| self.has(list)).map(|&(part, _)| part);
        self.part().or(named.filter(|_| self.words.len() == 2 && self.has(COUNTING)))
    }

    pub fn is_time(&self) -> bool {
        self.has(TIMES) || self.is_only_time() || self.has("created published yyyymmdd yearmonth")
    }

    pub fn is_only_time(&self) -> bool {
        is_only_time(&self.stem)
    }

    /// Whether it may be a length of time, as "Watch time" is, rather than a moment.
    pub fn may_be_duration(&self) -> bool {
        let is_moment = |word: &String| lists(TIMES, word) && !lists(DURATIONS, word);
        self.has(DURATIONS)
            && !self.is_only_time()
            && !self.is_later_time()
            && !self.words.iter().any(is_moment)
    }

    pub fn has_unit(&self) -> bool {
        self.key != self.stem
    }

    /// Whether it repeats a piece of the date. "mm" and "kW" are more often units.
    pub fn is_calendar(&self) -> bool {
        self.is("weekday dayofweek dow") || self.is_only_time() && !self.is("mm kw hr data time")
    }

    pub fn is_time_of_day(&self) -> bool {
        self.is("timeofday localtime clock") || self.words.len() <= 2 && self.is_time()
    }

    /// Whether it tells when something was done to a record, not when the record was made.
    pub fn is_later_time(&self) -> bool {
        self.has(LATER_TIMES)
    }

    /// The order that a name such as "Date (DD/MM/YYYY)" spells out.
    pub fn date_order(&self) -> Option<DateOrder> {
        [("yymmdd", DateOrder::Ymd), ("ddmmyy", DateOrder::Dmy), ("mmddyy", DateOrder::Mdy)]
            .into_iter()
            .chain([("ttmmjj", DateOrder::Dmy), ("jjmmaa", DateOrder::Dmy)])
            .find_map(|(pattern, order)| self.key.contains(pattern).then_some(order))
    }

    pub fn is_identifier(&self) -> bool {
        self.key.is_empty() || self.has(IDENTIFIERS) || self.is(COUNTERS)
    }

    pub fn is_coordinate(&self) -> bool {
        self.is(COORDINATES) || self.has("latitude longitude lat lon lng")
    }

    pub fn is_longitude(&self) -> bool {
        self.is("lon lng long longitude")
    }

    pub fn is_direction(&self) -> bool {
        self.has(DIRECTIONS)
    }

    /// Whether it gives the size of an event, which matters more than what stands before it.
    pub fn is_magnitude(&self) -> bool {
        self.is("mag magnitude")
    }
}
