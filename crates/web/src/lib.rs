//! HTTP within limits of size, time and redirects. It knows nothing of WordPress.

mod connecting;
mod error;
mod http;
mod response;
mod visit;

pub use error::HttpError;
pub use http::{Http, Request, Secret, is_web, strip_credentials};
pub use response::Response;
pub use visit::Visit;
