//! How every site is, as a table for a spreadsheet.

use chrono::{DateTime, Local, Utc};
use roster::as_text;
use wordpress::{Field, Origin};

use crate::{Error, Library, SiteState};

const HEADER: [&str; 19] = [
    "Name",
    "Address",
    "Group",
    "State",
    "Problem",
    "Since",
    "What to do",
    "Uptime in 30 days (%)",
    "Hours watched",
    "Response time (ms)",
    "Certificate expires",
    "Last checked",
    "Posts",
    "Pages",
    "Comments",
    "Categories",
    "Tags",
    "Views in 14 days",
    "Estimated age (days)",
];

impl Library {
    /// CSV, worst first, from what is stored. What is not known is left empty.
    pub fn report(&self) -> Result<Vec<u8>, Error> {
        let sites = self.settings()?.sites;
        let mut states = sites.iter().map(|it| self.state_of(it)).collect::<Result<Vec<_>, _>>()?;
        states.sort_by_cached_key(|it| (it.urgency(), it.title().to_lowercase()));
        // Without the mark, Excel takes the file for the system's old encoding.
        let mut table = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from("\u{feff}"));
        let in_memory = "writing to memory cannot fail";
        table.write_record(HEADER).expect(in_memory);
        for state in &states {
            table.write_record(self.row(state)?.map(|cell| as_text(&cell))).expect(in_memory);
        }
        Ok(table.into_inner().expect(in_memory))
    }

    fn row(&self, state: &SiteState) -> Result<[String; HEADER.len()], Error> {
        let (checkup, trouble) = (&state.record.checkup, state.trouble());
        let reliability = self.reliability(&state.site.id)?;
        let (snapshot, sources) = (state.snapshot(self.now()), state.sources());
        let measured = |field, value: u32| {
            cell(Some(value).filter(|_| sources.get(&field) == Some(&Origin::Measured)))
        };
        let is_dated = sources.get(&Field::SiteAgeDays).is_some_and(|it| *it != Origin::Default);
        let local = |at: Option<DateTime<Utc>>, format| {
            cell(at.map(|at| at.with_timezone(&Local).format(format)))
        };
        Ok([
            state.title(),
            state.site.address.readable(),
            cell(state.site.group.as_ref()),
            state.condition().to_string(),
            cell(trouble.map(|it| &it.message)),
            local(trouble.map(|it| it.since), "%F %R"),
            cell(trouble.map(|it| &it.advice)),
            // Rounded down, so that an outage never reads as 100.
            cell(reliability.map(|it| (it.uptime * 1e4).floor() / 100.0)),
            cell(reliability.map(|it| (f64::from(it.watched_seconds) / 36.0).ceil() / 100.0)),
            cell(checkup.response_ms()),
            local(checkup.certificate_expires(), "%F"),
            local(checkup.visited_at, "%F %R"),
            measured(Field::TotalPosts, snapshot.total_posts),
            measured(Field::TotalPages, snapshot.total_pages),
            measured(Field::TotalComments, snapshot.total_comments),
            measured(Field::TotalCategories, snapshot.total_categories),
            measured(Field::TotalTags, snapshot.total_tags),
            measured(Field::Traffic, snapshot.traffic),
            cell(Some(snapshot.site_age_days).filter(|_| is_dated)),
        ])
    }
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|it| it.to_string()).unwrap_or_default()
}
