//! The pages' files, calls and events.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE, HOST};
use axum::middleware::{Next, from_fn};
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use commands::{Host, Reply};
use engine::{Engine, Problem, Surface};
use serde_json::Value;
use tokio::sync::broadcast::Sender;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::BroadcastStream;

/// As strict as the app's own.
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const BRIDGE: &str = r#"<head><script type="module" src="/bridge.js"></script>"#;

type Events = Sender<(Surface, &'static str)>;
type Shared = State<(Arc<Engine>, Events)>;

pub fn all(engine: Arc<Engine>, events: Events, address: SocketAddr) -> Router {
    // Another site's name can be made to lead here. Without one, a browser lets it post no JSON.
    let only_by_address = move |request: Request, next: Next| async move {
        match request.headers().get(HOST).is_some_and(|host| *host == address.to_string()) {
            true => next.run(request).await,
            false => StatusCode::MISDIRECTED_REQUEST.into_response(),
        }
    };
    Router::new()
        .route(
            "/bridge.js",
            get(([(CONTENT_TYPE, "text/javascript")], include_str!("../../../ui/serve/bridge.js"))),
        )
        .route("/events/{page}", get(listen))
        .route("/call/{page}/{command}", post(call))
        .route("/{page}/{file}", get(file))
        .layer(DefaultBodyLimit::disable())
        .layer(from_fn(only_by_address))
        .with_state((engine, events))
}

pub fn surface_of(page: &str) -> Option<Surface> {
    match page {
        "settings" => Some(Surface::Preview),
        "wallpaper" => Some(Surface::Wallpaper { monitor: "browser".into() }),
        _ => None,
    }
}

/// It is read anew each time, so that an edit needs only a reload.
async fn file(Path((page, name)): Path<(String, String)>) -> Result<Response, StatusCode> {
    let kind = match name.rsplit_once('.').filter(|_| !name.contains(['/', '\\', ':'])) {
        Some((_, "html")) => "text/html; charset=utf-8",
        Some((_, "js")) => "text/javascript",
        Some((_, "css")) => "text/css",
        Some((_, "svg")) => "image/svg+xml",
        _ => return Err(StatusCode::NOT_FOUND),
    };
    surface_of(&page).ok_or(StatusCode::NOT_FOUND)?;
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../ui").join(page).join(&name);
    let mut text = std::fs::read_to_string(path).map_err(|_| StatusCode::NOT_FOUND)?;
    if name.ends_with(".html") {
        text = text.replacen("<head>", BRIDGE, 1);
    }
    Ok(([(CONTENT_TYPE, kind), (CONTENT_SECURITY_POLICY, POLICY)], text).into_response())
}

async fn listen(State((_, events)): Shared, Path(page): Path<String>) -> impl IntoResponse {
    let surface = surface_of(&page);
    let heard = BroadcastStream::new(events.subscribe()).filter_map(move |event| {
        let (_, name) = event.ok().filter(|(to, _)| Some(to) == surface.as_ref())?;
        Some(Ok::<_, Infallible>(Event::default().data(name)))
    });
    Sse::new(heard)
}

async fn call(
    State((engine, _)): Shared,
    Path((page, command)): Path<(String, String)>,
    Json(arguments): Json<Value>,
) -> Response {
    let answer =
        move || commands::answer(&engine, &Browser, surface_of(&page), &command, arguments);
    match tokio::task::spawn_blocking(answer).await.map_err(Problem::new).flatten() {
        Ok(Reply::Json(text)) => ([(CONTENT_TYPE, "application/json")], text).into_response(),
        Ok(Reply::Bytes(bytes)) => bytes.into_response(),
        Err(problem) => (StatusCode::BAD_REQUEST, Json(problem)).into_response(),
    }
}

struct Browser;

fn only_in_the_app<T>() -> Result<T, Problem> {
    Err(Problem::new("Only the app itself can do this."))
}

/// A variable of the environment answers in place of a dialog.
fn chosen(variable: &str) -> Result<Option<PathBuf>, Problem> {
    std::env::var_os(variable).map_or_else(only_in_the_app, |path| Ok(Some(path.into())))
}

impl Host for Browser {
    fn pointer(&self) -> Option<[f32; 2]> {
        None
    }

    fn screen_size(&self) -> Option<[u32; 2]> {
        None
    }

    fn choose_file(&self, _: &str, _: &[&str]) -> Result<Option<PathBuf>, Problem> {
        chosen("LIVING_TREE_OPEN")
    }

    fn choose_path(&self, _: &str, name: &str) -> Result<Option<PathBuf>, Problem> {
        Ok(chosen("LIVING_TREE_SAVE")?.map(|folder| folder.join(name)))
    }

    fn choose_folder(&self, _: &str) -> Result<Option<PathBuf>, Problem> {
        chosen("LIVING_TREE_SAVE")
    }

    fn close_window(&self) {}

    fn open_in_browser(&self, url: &str) -> std::io::Result<()> {
        open::that_detached(url)
    }

    fn starts_at_login(&self) -> Result<bool, Problem> {
        Ok(false)
    }

    fn set_start_at_login(&self, _: bool) -> Result<(), Problem> {
        only_in_the_app()
    }

    fn webview(&self) -> &str {
        "a browser"
    }
}
