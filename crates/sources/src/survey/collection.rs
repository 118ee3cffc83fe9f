//! Counting the items of a REST collection.

use serde_json::Value;

use super::{Depth, Survey};
use crate::Failure;

const PAGE_SIZE: u32 = 100;
/// A site that has items this far out ignores `page`.
const MAX_PAGE: u32 = 1 << 16;

impl Survey<'_> {
    /// `None` if the site does not tell and this is no time to find out by paging.
    pub(super) async fn count(
        &self,
        route: &str,
        filter: &[(&str, &str)],
    ) -> Result<Option<u32>, Failure> {
        let query = [filter, &[("per_page", "1"), ("_fields", "id")]].concat();
        let reply = self.get(route, &query).await?;
        items(reply.json()?)?;
        match (reply.total(), self.depth) {
            (None, Depth::Full) => self.count_by_paging(route, filter).await,
            (total, _) => Ok(total),
        }
    }

    /// Finds the last page by doubling the page number, then halving the gap.
    async fn count_by_paging(
        &self,
        route: &str,
        filter: &[(&str, &str)],
    ) -> Result<Option<u32>, Failure> {
        let (mut last_full, mut first_empty) = (0, None);
        loop {
            let page = match first_empty {
                None if last_full >= MAX_PAGE => return Ok(None),
                None => (last_full * 2).max(1),
                Some(empty) if empty == last_full + 1 => return Ok(Some(last_full * PAGE_SIZE)),
                Some(empty) => last_full.midpoint(empty),
            };
            match self.page_length(route, filter, page).await? {
                0 => first_empty = Some(page),
                PAGE_SIZE.. => last_full = page,
                length => return Ok(Some((page - 1) * PAGE_SIZE + length)),
            }
        }
    }

    async fn page_length(
        &self,
        route: &str,
        filter: &[(&str, &str)],
        page: u32,
    ) -> Result<u32, Failure> {
        let (size, page) = (PAGE_SIZE.to_string(), page.to_string());
        let query = [filter, &[("per_page", &size), ("page", &page), ("_fields", "id")]].concat();
        let reply = self.get(route, &query).await?;
        if reply.is_past_last_page() {
            return Ok(0);
        }
        Ok(items(reply.json()?)?.len() as u32)
    }
}

pub(super) fn items(json: Value) -> Result<Vec<Value>, Failure> {
    match json {
        Value::Array(items) => Ok(items),
        _ => Err(Failure::Garbled),
    }
}
