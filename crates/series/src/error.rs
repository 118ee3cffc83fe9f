//! Why a file gives no series. Each message follows the file's name and a colon.

use std::io;

use crate::columns::DateOrder;

#[derive(Debug, thiserror::Error)]
pub enum SeriesError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it is a folder, not a file")]
    Folder,
    #[error("it is larger than 200 MB, the limit for a data file")]
    TooLarge,
    #[error("it is a workbook (such as .xlsx) or an archive, not text; save the table as CSV")]
    Workbook,
    #[error("it is a binary file, not text; save the table as CSV in UTF-8")]
    Binary,
    #[error("it is JSON, XML or a web page, not a table; save the table as CSV")]
    Markup,
    #[error("it is empty")]
    Empty,
    #[error("it has no rows of dates and numbers, separated by commas, semicolons, tabs or spaces")]
    NoRows,
    #[error("the quotation mark before \"{text}\" is never closed")]
    OpenQuote { text: String },
    #[error(
        "the row \"{row}\" does not fit its table's columns, as if commas had split its numbers \
         or spaces had hidden where a cell ends; \
         put the numbers in quotes, or separate the columns with semicolons"
    )]
    SplitNumbers { row: String },
    #[error("it has no column \"{name}\"; its columns are {known}")]
    UnknownColumn { name: String, known: String },
    #[error(
        "it has no time column; it needs dates such as 2024-01-31, \
         or an index that runs from the first to the last date stated above it, \
         in columns separated by commas, semicolons, tabs or spaces"
    )]
    NoTime,
    #[error("the column \"{column}\" holds no dates, so it cannot be the time column")]
    NotTime { column: String },
    #[error(
        "it has no column of numbers beside its time column; \
         columns must be separated by commas, semicolons, tabs or spaces"
    )]
    NoNumbers,
    #[error("the column \"{column}\" holds no numbers")]
    NotNumbers { column: String },
    #[error(
        "its only numbers ({columns}) are constant, identifiers, flags or the time again; \
         choose one as the energy column to use it all the same"
    )]
    NothingMeasured { columns: String },
    #[error("it has only one row of data, and a creature needs at least two")]
    OneRow,
    #[error("fewer than two rows have both a time and a number in the column \"{column}\"")]
    TooFewRows { column: String },
    #[error(
        "day and month cannot be told apart in dates such as \"{value}\" in the column \"{column}\""
    )]
    AmbiguousDates { column: String, value: String },
    #[error("\"{value}\" in the column \"{column}\" is not a date in the order {order}")]
    WrongDateOrder { column: String, value: String, order: DateOrder },
    #[error(
        "the column \"{column}\" mixes date orders, as in \"{one}\" and \"{other}\"; \
         write all its dates in one way"
    )]
    MixedDates { column: String, one: String, other: String },
    #[error(
        "\"{value}\" in the column \"{column}\" may hold a thousands mark or a decimal mark; \
         save the numbers without thousands marks, or with more or fewer than three decimals"
    )]
    AmbiguousNumbers { column: String, value: String },
    #[error("the column \"{column}\" mixes the units \"{one}\" and \"{other}\"; convert it to one")]
    MixedUnits { column: String, one: String, other: String },
    #[error(
        "many cells in the column \"{column}\" cannot be read, such as \"{value}\"; \
         write them like the others, and save the file as UTF-8"
    )]
    Unreadable { column: String, value: String },
}

impl SeriesError {
    /// Whether splitting the lines in another way could mend it.
    pub(crate) fn may_be_wrong_delimiter(&self) -> bool {
        self.is_lack() || matches!(self, Self::NoRows | Self::UnknownColumn { .. })
    }

    /// Whether a table is simply not a series, so that another in the same file may be.
    pub(crate) fn is_lack(&self) -> bool {
        matches!(
            self,
            Self::NoTime
                | Self::NotTime { .. }
                | Self::NoNumbers
                | Self::NotNumbers { .. }
                | Self::NothingMeasured { .. }
                | Self::OneRow
                | Self::TooFewRows { .. }
        )
    }
}
