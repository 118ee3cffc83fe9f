//! A small loopback web server, for the faults that a real WordPress cannot be made to have.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use native_tls::{Identity, TlsAcceptor};
use serde_json::{Value, json};

#[derive(Clone, Debug)]
pub struct Request {
    /// The path and query.
    pub target: String,
    pub query: HashMap<String, String>,
    pub has_password: bool,
    pub accept: String,
    pub if_none_match: String,
    /// Of this server or, when it is used as a proxy, of the site that was asked for.
    pub origin: String,
}

impl Request {
    pub fn path(&self) -> &str {
        self.target.split('?').next().unwrap_or_default()
    }

    /// The REST route that it asks for, with no slash at either end.
    pub fn route(&self) -> Option<String> {
        let by_path = self.path().split_once("/wp-json").map(|(_, route)| route);
        Some(self.query.get("rest_route").map(String::as_str).or(by_path)?.trim_matches('/').into())
    }
}

pub enum Response {
    Whole {
        status: u16,
        headers: Vec<String>,
        body: Vec<u8>,
    },
    /// Closes the connection without a word.
    HangUp,
    /// Sends `chunk` over and over, with `pause` in between.
    Endless {
        chunk: Vec<u8>,
        pause: Duration,
    },
}

impl Response {
    pub fn new(status: u16, body: impl Into<Vec<u8>>) -> Self {
        Self::Whole { status, headers: Vec::new(), body: body.into() }
    }

    pub fn json(body: &Value) -> Self {
        Self::new(200, body.to_string())
    }

    pub fn rest_error(status: u16, code: &str) -> Self {
        Self::new(
            status,
            json!({ "code": code, "message": "No.", "data": { "status": status } }).to_string(),
        )
    }

    pub fn redirect(to: &str) -> Self {
        Self::new(301, "").with(&format!("Location: {to}"))
    }

    pub fn drip() -> Self {
        Self::Endless { chunk: b" ".into(), pause: Duration::from_millis(500) }
    }

    pub fn with(mut self, header: &str) -> Self {
        if let Self::Whole { headers, .. } = &mut self {
            headers.push(header.into());
        }
        self
    }
}

/// Answers as a site with 42 of everything does, at any path. Tests override a route or two.
pub fn fake_wordpress(Request { target, origin, .. }: &Request) -> Response {
    match target.split_once("/wp-json/") {
        None if target.contains('?') => Response::new(404, "Not found"),
        None => Response::new(200, "<html>")
            .with(&format!("Link: <{origin}{target}wp-json/>; rel=\"https://api.w.org/\"")),
        Some((path, route)) if route.starts_with('?') => Response::json(
            &json!({ "name": format!("Fake{path}"), "home": format!("{origin}{path}") }),
        ),
        Some((_, route)) if route.starts_with("wp/v2/users/me?") => {
            Response::json(&json!({ "id": 1 }))
        }
        Some((_, route)) if route.starts_with("wp/v2/") => {
            Response::json(&json!([{ "date_gmt": "2020-01-01T00:00:00" }])).with("X-WP-Total: 42")
        }
        Some(_) => Response::new(404, r#"{"code":"rest_no_route","message":""}"#),
    }
}

/// Serves until the test program ends.
pub struct Server {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
    handler: Arc<Mutex<Arc<Handler>>>,
}

type Handler = dyn Fn(&Request) -> Response + Send + Sync;

impl Server {
    pub fn start(handler: impl Fn(&Request) -> Response + Send + Sync + 'static) -> Self {
        Self::start_at("127.0.0.1", handler)
    }

    /// On another loopback address, it passes for another host.
    pub fn start_at(
        ip: &str,
        handler: impl Fn(&Request) -> Response + Send + Sync + 'static,
    ) -> Self {
        Self::listen(ip, None, Arc::new(handler))
    }

    /// Serves [`fake_wordpress`] over https, with a certificate and its key in PEM format.
    pub fn start_tls(certificate: &[u8], key: &[u8]) -> Self {
        let identity = Identity::from_pkcs8(certificate, key).unwrap();
        Self::listen(
            "127.0.0.1",
            Some(TlsAcceptor::new(identity).unwrap()),
            Arc::new(fake_wordpress),
        )
    }

    /// From now on.
    pub fn answer(&self, handler: impl Fn(&Request) -> Response + Send + Sync + 'static) {
        *self.handler.lock().unwrap() = Arc::new(handler);
    }

    /// Those since the last call.
    pub fn take_requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }

    fn listen(ip: &str, tls: Option<TlsAcceptor>, handler: Arc<Handler>) -> Self {
        let listener = TcpListener::bind((ip, 0)).unwrap();
        let scheme = if tls.is_some() { "https" } else { "http" };
        let url = format!("{scheme}://{}", listener.local_addr().unwrap());
        let (requests, handler) = (Arc::default(), Arc::new(Mutex::new(handler)));
        let server = Self { url: url.clone(), requests, handler };
        let (requests, handler) = (Arc::clone(&server.requests), Arc::clone(&server.handler));
        let answer = move |target: String, has_password, [accept, if_none_match]: [String; 2]| {
            let path_start = target.strip_prefix("http://").and_then(|rest| rest.find('/'));
            let (origin, target) =
                path_start.map_or((&*url, &*target), |at| target.split_at(at + 7));
            let query = target.split_once('?').unwrap_or_default().1;
            let query = url::form_urlencoded::parse(query.as_bytes()).into_owned().collect();
            let request = Request {
                target: target.into(),
                query,
                has_password,
                accept,
                if_none_match,
                origin: origin.into(),
            };
            requests.lock().unwrap().push(request.clone());
            let handler = Arc::clone(&handler.lock().unwrap());
            handler(&request)
        };
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (tls, answer) = (tls.clone(), answer.clone());
                thread::spawn(move || match tls {
                    Some(tls) => serve(tls.accept(stream).map_err(io::Error::other)?, answer),
                    None => serve(stream, answer),
                });
            }
        });
        server
    }
}

fn serve(
    mut stream: impl Read + Write,
    answer: impl Fn(String, bool, [String; 2]) -> Response,
) -> io::Result<()> {
    let lines = BufReader::new(&mut stream).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let Some(target) = head.first().and_then(|line| line.split(' ').nth(1)) else { return Ok(()) };
    let has_password = head.iter().any(|line| line.to_lowercase().starts_with("authorization:"));
    let header =
        |name| head.iter().find_map(|line| line.strip_prefix(name)).unwrap_or_default().into();
    match answer(target.into(), has_password, ["accept: ", "if-none-match: "].map(header)) {
        Response::Whole { status, headers, body } => {
            let headers: String = headers.iter().flat_map(|header| [header, "\r\n"]).collect();
            let framing = format!("Content-Length: {}\r\nConnection: close", body.len());
            let head = format!("HTTP/1.1 {status} Test\r\n{headers}{framing}\r\n\r\n");
            stream.write_all(&[head.as_bytes(), &body].concat())
        }
        Response::HangUp => Ok(()),
        Response::Endless { chunk, pause } => {
            stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
            loop {
                stream.write_all(&chunk)?;
                thread::sleep(pause);
            }
        }
    }
}
