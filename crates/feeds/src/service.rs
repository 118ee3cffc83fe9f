//! Asking a feed's service for a table.

use csv::{ReaderBuilder, StringRecord, Trim};
use url::Url;
use web::{Http, Request, Response, is_web};

use crate::FeedError;

/// Far more than any table that we ask for. A parsed row can take a hundred times its text.
const MAX_ROWS: usize = 25_000;
const MAX_CELLS: usize = 1_000_000;

/// One feed's address, and the means to ask it.
pub(crate) struct Service {
    http: Http,
    url: Url,
}

impl Service {
    pub fn new(address: &str) -> Result<Self, FeedError> {
        let url = Url::parse(address.trim()).ok().filter(is_web);
        Ok(Self { url: url.ok_or(FeedError::BadAddress)?, http: Http::trusting(None)? })
    }

    /// The table as `parse` reads it, or `None` if the service says that there is nothing.
    pub async fn get<T>(
        &self,
        query: &[(&str, &str)],
        parse: impl FnOnce(&[StringRecord]) -> Option<T>,
    ) -> Result<Option<T>, FeedError> {
        let mut url = self.url.clone();
        url.query_pairs_mut().append_pair("format", "csv").extend_pairs(query);
        let response = self.http.send(Request::data(url)).await?;
        if response.status == 204 {
            return Ok(None);
        }
        let table = records(&response).and_then(|records| parse(&records));
        table.map(Some).ok_or_else(|| FeedError::of(&response))
    }
}

pub(crate) fn records(Response { status, text, .. }: &Response) -> Option<Vec<StringRecord>> {
    let is_too_large =
        text.matches(['\n', '\r']).count() > MAX_ROWS || text.matches(',').count() > MAX_CELLS;
    if !(200..300).contains(status) || is_too_large {
        return None;
    }
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(Trim::All);
    builder.from_reader(text.as_bytes()).into_records().collect::<Result<_, _>>().ok()
}

/// `None` for an empty cell, `NaN` and anything else that no instrument measured.
pub(crate) fn figure(record: &StringRecord, column: usize) -> Option<f64> {
    record.get(column)?.parse().ok().filter(|value: &f64| value.abs() < 1e9)
}
