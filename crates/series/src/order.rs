//! Whether a column's dates put the day, the month or the year first.

use crate::block::Block;
use crate::columns::DateOrder::{self, Dmy, Mdy, Ymd};
use crate::date::Date;
use crate::error::SeriesError;
use crate::names::Name;
use crate::text::excerpt;

/// `None` if every date can be read in one way only. `dates` has one entry for each row.
pub fn decide(
    block: &Block,
    column: usize,
    dates: &[Option<Date>],
    wanted: Option<DateOrder>,
) -> Result<Option<DateOrder>, SeriesError> {
    let open = || {
        let dates = dates.iter().enumerate().filter_map(|(at, date)| Some((at, (*date)?)));
        dates.filter(|(_, date)| !matches!(date, Date::Known(_)))
    };
    let Some((first, _)) = open().next() else { return Ok(None) };
    let name = || block.names[column].clone();
    let quote = |at: usize| excerpt(block.grid.cell(block.rows[at], column));
    let misfits = |order| open().filter(move |(_, date)| date.read(order).is_none()).map(|it| it.0);

    if let Some(order) = wanted {
        return misfits(order).next().map_or(Ok(Some(order)), |at| {
            Err(SeriesError::WrongDateOrder { column: name(), value: quote(at), order })
        });
    }
    let mut orders = vec![Dmy, Mdy, Ymd];
    orders.retain(|&order| misfits(order).next().is_none());
    if let Some(stated) = Name::new(&name()).date_order().filter(|it| orders.contains(it)) {
        return Ok(Some(stated));
    }
    // Nearly every 31/01/24 could be 2031-01-24. That is worth asking about only if it brings the
    // dates closer together, since it otherwise turns a run of days into a run of years.
    let span = |order| {
        let dates = || open().filter_map(|(_, date)| date.read(order));
        Some(dates().max()? - dates().min()?)
    };
    if let [other, .., Ymd] = orders[..]
        && span(Ymd) >= span(other)
    {
        orders.pop();
    }
    match orders[..] {
        [] => {
            let [one, other] =
                [Mdy, Dmy].map(|order| quote(misfits(order).next().unwrap_or(first)));
            Err(SeriesError::MixedDates { column: name(), one, other })
        }
        [order, ref others @ ..] => {
            let differs = |date: Date| others.iter().any(|&it| date.read(it) != date.read(order));
            open().find(|&(_, date)| differs(date)).map_or(Ok(Some(order)), |(at, _)| {
                Err(SeriesError::AmbiguousDates { column: name(), value: quote(at) })
            })
        }
    }
}
