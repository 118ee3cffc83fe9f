//! One cell as a number.

const CURRENCIES: [&str; 22] = [
    "US$", "R$", "A$", "C$", "CA$", "AU$", "NZ$", "HK$", "$", "USD", "EUR", "GBP", "CHF", "JPY",
    "CAD", "AUD", "INR", "SEK", "kr.", "kr", "Fr.", "Rs.",
];
const MAX_UNIT_CHARACTERS: usize = 10;
/// Differences and sums of anything larger could overflow.
const MAX_MAGNITUDE: f64 = 1e100;

/// The decimal mark. The other of the two may group thousands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DecimalMark {
    Point,
    Comma,
}

/// A number as written, before it is known what its points and commas mean.
#[derive(Clone, Copy, Debug)]
pub struct Figure<'a> {
    /// From the first digit to the last, without the exponent.
    pub digits: &'a str,
    /// Empty if there is none.
    pub unit: &'a str,
    exponent: i32,
    is_negative: bool,
}

impl<'a> Figure<'a> {
    pub fn parse(cell: &'a str) -> Option<Self> {
        let bracketed = cell.strip_suffix(')').and_then(|open| open.split_once('('));
        let (outside, inside) = bracketed.unwrap_or(("", cell));
        let mut is_negative = bracketed.is_some();
        let mut is_money = false;
        let mut strip_signs = |mut rest: &'a str| loop {
            let length = match rest.chars().next() {
                None | Some('0'..='9' | '.' | ',') => return Some(rest),
                Some(' ' | '+' | '\'' | '<' | '>' | '~') => 1,
                Some('-') if !is_negative => {
                    is_negative = true;
                    1
                }
                Some(c) => {
                    is_money = true;
                    let symbol = (!c.is_ascii() && !c.is_alphanumeric()).then(|| c.len_utf8());
                    symbol.or_else(|| {
                        Some(CURRENCIES.iter().find(|it| rest.starts_with(*it))?.len())
                    })?
                }
            };
            rest = &rest[length..];
        };
        strip_signs(outside).filter(|rest| rest.is_empty())?;
        let rest = strip_signs(inside)?;

        let body =
            rest.bytes().take_while(|b| matches!(b, b'0'..=b'9' | b'.' | b',' | b' ' | b'\''));
        let end = rest.as_bytes()[..body.count()].iter().rposition(u8::is_ascii_digit)? + 1;
        let (digits, rest) = rest.split_at(end);
        let mut figure = Self { digits, unit: "", exponent: 0, is_negative };
        if !rest.is_empty() {
            figure.read_suffix(rest, is_money)?;
        }
        Some(figure)
    }

    fn read_suffix(&mut self, mut rest: &'a str, is_money: bool) -> Option<()> {
        if let Some(exponent) = rest.strip_prefix(['e', 'E']).and_then(|it| it.parse::<i16>().ok())
        {
            self.exponent = exponent.into();
            return Some(());
        }
        // "12,-" is a whole price, and "12." a whole number.
        rest = [",-", ".-", "."].iter().find_map(|end| rest.strip_prefix(end)).unwrap_or(rest);
        if let Some(signless) = rest
            .strip_prefix('-')
            .filter(|it| it.is_empty() || it.starts_with(' '))
            .or(rest.strip_suffix('-'))
        {
            rest = signless;
            self.is_negative = true;
        }
        rest = rest.trim();
        let (word, after) = rest.split_at(rest.find([' ', '$', '€', '£']).unwrap_or(rest.len()));
        self.exponent = match word {
            "k" | "K" => 3,
            "M" | "mn" | "Mio" | "Mio." | "million" => 6,
            "m" if is_money => 6,
            "B" | "bn" | "Mrd" | "Mrd." | "billion" => 9,
            "T" if is_money => 12,
            _ => 0,
        };
        self.unit = if self.exponent == 0 { rest } else { after.trim() };
        let letters = self.unit.strip_suffix(['2', '3']).unwrap_or(self.unit);
        let is_unit = self.unit.chars().count() <= MAX_UNIT_CHARACTERS
            && !self.unit.starts_with(['/', '.', ','])
            && !letters.contains(|c: char| c.is_ascii_digit() || " :-+;|,\t".contains(c))
            && (self.unit.is_empty() || !letters.is_empty());
        is_unit.then_some(())
    }

    pub fn is_number(&self) -> bool {
        self.fits(DecimalMark::Point) || self.fits(DecimalMark::Comma)
    }

    /// The only decimal mark that these digits allow.
    pub fn evidence(&self) -> Option<DecimalMark> {
        match (self.fits(DecimalMark::Point), self.fits(DecimalMark::Comma)) {
            (true, false) => Some(DecimalMark::Point),
            (false, true) => Some(DecimalMark::Comma),
            _ => None,
        }
    }

    /// Whether the decimal mark changes its value, as it does for 1,234.
    pub fn is_ambiguous(&self) -> bool {
        self.digits.contains(['.', ','])
            && self.fits(DecimalMark::Point)
            && self.fits(DecimalMark::Comma)
    }

    fn split(&self, mark: DecimalMark) -> (&'a [u8], &'a [u8]) {
        let digits = self.digits.as_bytes();
        let mark = if mark == DecimalMark::Point { b'.' } else { b',' };
        match digits.iter().position(|&byte| byte == mark) {
            Some(at) => (&digits[..at], &digits[at + 1..]),
            None => (digits, &[]),
        }
    }

    fn fits(&self, mark: DecimalMark) -> bool {
        let (whole, fraction) = self.split(mark);
        if !fraction.iter().all(u8::is_ascii_digit) {
            return false;
        }
        let Some(&group_mark) = whole.iter().find(|byte| !byte.is_ascii_digit()) else {
            return true;
        };
        let mut groups = whole.split(|&byte| byte == group_mark);
        let (first, last) = (groups.next().unwrap_or_default(), groups.next_back());
        // India groups by two above the first thousand.
        let has_length = |length: usize| groups.clone().all(|group| group.len() == length);
        matches!(first, [b'1'..=b'9', ..] if first.len() <= 3)
            && last.is_some_and(|last| last.len() == 3)
            && (has_length(3) || group_mark == b',' && has_length(2))
            && whole.iter().all(|&byte| byte.is_ascii_digit() || byte == group_mark)
    }

    /// `mark` decides only what the digits themselves leave open.
    pub fn value(&self, mark: DecimalMark) -> Option<f64> {
        let mark = [mark, DecimalMark::Point, DecimalMark::Comma]
            .into_iter()
            .find(|&mark| self.fits(mark))?;
        let (whole, fraction) = self.split(mark);
        let digits = || whole.iter().chain(fraction).filter(|byte| byte.is_ascii_digit());
        let exponent = self.exponent - fraction.len().min(1 << 20) as i32;
        // Within these bounds both operands are exact, so the result is rounded only once.
        let magnitude = if whole.len() + fraction.len() <= 15 && (-15..=0).contains(&exponent) {
            let mantissa = digits().fold(0, |sum, byte| sum * 10 + u64::from(byte - b'0'));
            mantissa as f64 / 10_u64.pow(exponent.unsigned_abs()) as f64
        } else {
            let mantissa: String = digits().map(|&byte| char::from(byte)).collect();
            format!("{mantissa}e{exponent}").parse().ok()?
        };
        (magnitude < MAX_MAGNITUDE).then_some(if self.is_negative {
            0.0 - magnitude
        } else {
            magnitude
        })
    }
}

/// Reads a cell by itself, with a point as the decimal mark where that is in doubt.
pub fn number(cell: &str) -> Option<f64> {
    Figure::parse(cell)?.value(DecimalMark::Point)
}

/// Degrees for a point of the compass, such as NNE.
pub fn compass(cell: &str) -> Option<f64> {
    let mut points = "N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW".split(' ');
    Some(points.position(|point| point.eq_ignore_ascii_case(cell))? as f64 * 22.5)
}
