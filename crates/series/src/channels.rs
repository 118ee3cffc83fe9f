//! Which columns become energy, direction, mass and colour, and the rows that they make.

use growth::Row;

use crate::block::Block;
use crate::columns::Columns;
use crate::error::SeriesError;
use crate::kind::Kind;
use crate::measure;
use crate::names::Name;
use crate::number::{compass, number};
use crate::text::list;

/// Columns of a block.
pub struct Channels {
    pub energy: usize,
    pub direction: Option<usize>,
    pub mass: usize,
    pub colour: usize,
    /// The columns worth offering to a user, in the file's order.
    pub offered: Vec<usize>,
}

impl Channels {
    pub fn choose(
        block: &Block,
        mut kinds: Vec<(Kind, usize)>,
        wanted: &Columns,
    ) -> Result<Self, SeriesError> {
        let named = |name: &Option<String>| block.find(name.as_deref()?);
        let slots = [&wanted.energy, &wanted.mass, &wanted.colour].map(named);
        let direction = named(&wanted.direction);
        let is_named = |column| slots.contains(&Some(column)) || direction == Some(column);

        for column in slots.into_iter().flatten().chain(direction) {
            let is_compass = direction == Some(column) && !slots.contains(&direction);
            let is_value = |cell| number(cell).is_some() || is_compass && compass(cell).is_some();
            if !block.cells(column).any(is_value) {
                return Err(SeriesError::NotNumbers { column: block.names[column].clone() });
            }
        }
        let offered =
            kinds.iter().filter(|&&(kind, column)| kind < Kind::Inert || is_named(column));
        let offered = offered.map(|&(_, column)| column).collect();
        kinds.sort();
        let free = || kinds.iter().copied().filter(|&(_, column)| !is_named(column));
        let points = |(kind, column): (Kind, usize)| {
            let is_longitude =
                kind == Kind::Coordinate && Name::new(&block.names[column]).is_longitude();
            (matches!(kind, Kind::Direction | Kind::Compass) || is_longitude).then_some(column)
        };
        let direction = direction.or_else(|| {
            free().filter_map(points).min_by_key(|&it| Name::new(&block.names[it]).is_longitude())
        });

        let mut spare =
            free().filter(|&(kind, _)| kind <= Kind::Measured).map(|(_, column)| column);
        let last_resort = kinds.iter().find(|(kind, _)| *kind < Kind::Compass).map(|it| it.1);
        let energy = slots[0].or_else(|| spare.next()).or(last_resort).ok_or_else(|| {
            let inert = kinds.iter().filter(|(kind, _)| *kind == Kind::Inert);
            lack(block, &inert.map(|&(_, column)| column).collect::<Vec<_>>())
        })?;
        let mass = slots[1].or_else(|| spare.next()).unwrap_or(energy);
        let colour = slots[2].or_else(|| spare.next()).unwrap_or(energy);
        Ok(Self { energy, direction, mass, colour, offered })
    }

    pub fn rows(&self, block: &Block, times: &[Option<i64>]) -> Result<Vec<Row>, SeriesError> {
        let energies = measure::read(block, self.energy)?;
        let usable = |&at: &usize| times[at].is_some() && energies[at].is_some();
        let mut order: Vec<_> = (0..times.len()).filter(usable).collect();
        let [first, .., last] = order[..] else {
            return Err(SeriesError::TooFewRows { column: block.names[self.energy].clone() });
        };
        // Rows that share a time keep their order, so a file that runs backwards is turned first.
        if times[first] > times[last] {
            order.reverse();
        }
        order.sort_by_key(|&at| times[at]);

        let row = |&at: &usize| {
            let energy = energies[at]?;
            Some(Row { time_ms: times[at]?, direction: None, energy, mass: energy, colour: energy })
        };
        let mut rows = Vec::with_capacity(order.len());
        rows.extend(order.iter().filter_map(row));
        drop(energies);
        let mut fill = |values: Vec<Option<f64>>, set: fn(&mut Row, f64)| {
            let values = order.iter().map(|&at| values[at]);
            let Some(mut held) = values.clone().flatten().next() else { return };
            for (row, value) in rows.iter_mut().zip(values) {
                held = value.unwrap_or(held);
                set(row, held);
            }
        };
        if self.mass != self.energy {
            fill(measure::read(block, self.mass)?, |row, value| row.mass = value);
        }
        if self.colour != self.energy {
            fill(measure::read(block, self.colour)?, |row, value| row.colour = value);
        }
        if let Some(column) = self.direction {
            let degrees = measure::read(block, column)?.into_iter().zip(block.cells(column));
            let degrees = degrees.map(|(degrees, cell)| degrees.or_else(|| compass(cell)));
            fill(degrees.collect(), |row, value| row.direction = Some(value));
        }
        Ok(rows)
    }
}

/// Why a block whose only numbers are in the `inert` columns has no energy.
fn lack(block: &Block, inert: &[usize]) -> SeriesError {
    let is_lone = |&&column: &&usize| block.filled(column).filter_map(number).nth(1).is_none();
    match inert.iter().find(is_lone) {
        Some(&column) => SeriesError::TooFewRows { column: block.names[column].clone() },
        None if inert.is_empty() => SeriesError::NoNumbers,
        None => {
            SeriesError::NothingMeasured { columns: list(inert.iter().map(|&it| &block.names[it])) }
        }
    }
}
