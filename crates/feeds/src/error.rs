//! Why a feed gave nothing.

use serde::Deserialize;
use text::one_line;
use web::{HttpError, Response};
use wordpress::Failure;

/// Its message says what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FeedError {
    #[error("The feed's address is not an http or https URL. Correct it in the settings.")]
    BadAddress,
    #[error("The place must have a latitude from -90 to 90 and a longitude from -180 to 180.")]
    BadPlace,
    #[error("The feed cannot be read ({}). Check its address and your connection.", .0.headline())]
    Network(#[from] Failure),
    #[error("The feed asks for fewer requests. Try again later.")]
    RateLimited { retry_after_seconds: Option<u32> },
    #[error("The feed is out of service ({status}). Try again later.")]
    Unavailable { status: u16, retry_after_seconds: Option<u32> },
    #[error("The feed refused the request ({status}): {reason}")]
    Refused { status: u16, reason: String },
    #[error("The feed answered, but not with its table. Check its address.")]
    Garbled,
    #[error("The feed has a fault of its own ({reason}). It will be asked again later.")]
    Faulty { reason: String },
    #[error("The feed asks for fewer requests: {reason}")]
    OverLimit { reason: String, retry_after_seconds: Option<u32> },
}

impl From<HttpError> for FeedError {
    fn from(error: HttpError) -> Self {
        Self::Network(error.into())
    }
}

impl FeedError {
    /// Why a response that holds no table holds none.
    pub(crate) fn of(response: &Response) -> Self {
        let retry_after_seconds = response.retry_after_seconds();
        match (response.status, reason(&response.text)) {
            (429, Some(reason)) => Self::OverLimit { reason, retry_after_seconds },
            (429, None) => Self::RateLimited { retry_after_seconds },
            (status @ 500.., _) => Self::Unavailable { status, retry_after_seconds },
            // Open-Meteo sends the status first, so a fault on the way comes as a sentence under 200.
            (200..300, Some(reason))
                if response.text.trim().lines().count() == 1 && reason.contains(' ') =>
            {
                Self::Faulty { reason }
            }
            (200..300, _) => Self::Garbled,
            (status, reason) => {
                Self::Refused { status, reason: reason.unwrap_or("check its address".into()) }
            }
        }
    }

    pub(crate) fn retry_after_seconds(&self) -> Option<u32> {
        match *self {
            Self::RateLimited { retry_after_seconds }
            | Self::OverLimit { retry_after_seconds, .. }
            | Self::Unavailable { retry_after_seconds, .. } => retry_after_seconds,
            _ => None,
        }
    }
}

/// Open-Meteo explains itself in JSON, and the USGS in the first two lines of plain text.
fn reason(body: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Explained {
        reason: String,
    }
    let explained = serde_json::from_str::<Explained>(body).ok();
    let lines = explained.as_ref().map_or(body, |it| &it.reason).lines().map(str::trim);
    let text =
        one_line(&lines.filter(|line| !line.is_empty()).take(2).collect::<Vec<_>>().join(". "));
    (!text.is_empty() && !text.starts_with(['<', '{'])).then_some(text)
}
