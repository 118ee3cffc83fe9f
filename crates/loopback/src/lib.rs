//! A small web server on a loopback port, and stand-in sites for it to serve.

mod archive;
mod blog;
mod server;

pub use archive::Archive;
pub use blog::Blog;
pub use server::{Request, Response, Server, fake_wordpress};
