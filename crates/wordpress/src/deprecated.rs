//! What earlier releases made public, and nothing of ours needs any more.

use crate::Reading;
use crate::figures::merge;

impl Reading {
    #[deprecated(note = "`Client::poll` keeps each provider's figures until they lapse")]
    pub fn keep_signed_in_figures(&mut self, previous: &Self) {
        let mut providers = previous.to_providers();
        providers.extend(self.to_providers().into_iter().filter(|(_, it)| !it.figures.is_empty()));
        (self.snapshot, self.sources) = merge(&providers, self.read_at);
        self.providers = providers;
    }
}
