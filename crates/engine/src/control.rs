//! How other processes reach the running app: a line of JSON each way over a local socket.
//!
//! On Unix the socket is in a folder that only its owner can enter. On Windows it is a named pipe,
//! which by default other users cannot write to.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use interprocess::local_socket::prelude::*;
use interprocess::local_socket::{Listener, ListenerOptions, Name, Stream};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use settings::Store;

use crate::hub::{Hub, Records};
pub use crate::status::Status;
use crate::{Engine, Event, Launch};

const PATIENCE: Duration = Duration::from_secs(20);
const MAX_MESSAGE_BYTES: u64 = 4 << 20;

/// What another process can ask of the running app.
#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    Status,
    Pause(bool),
    Quit,
    /// The files have changed.
    Reload,
    /// The user has chosen a site, which outranks one from the app's command line.
    ShowActiveSite,
    /// The app was started again.
    Launch {
        launch: Box<Launch>,
        open_settings: bool,
    },
}

#[derive(Debug, thiserror::Error)]
#[error("Cannot reach the app through {dir}: {cause}")]
pub struct ControlError {
    dir: PathBuf,
    cause: io::Error,
}

/// The place where one user's app can be found.
pub struct Control {
    dir: PathBuf,
}

/// The right to be the one running app. It ends with the process, however that ends.
pub struct Claim {
    _lock: File,
    listener: Listener,
}

impl Control {
    pub fn of(store: &Store) -> Self {
        Self { dir: store.runtime_dir() }
    }

    pub fn of_engine(engine: &Engine) -> Self {
        Self::of(engine.library().files())
    }

    /// `None` if the app is running already.
    pub fn claim(&self) -> Result<Option<Claim>, ControlError> {
        self.explain(|| {
            fs::create_dir_all(&self.dir)?;
            #[cfg(unix)]
            fs::set_permissions(&self.dir, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
            let Some(lock) = self.lock()? else { return Ok(None) };
            // With the lock in hand, a socket that is there was left by a crash.
            let options = ListenerOptions::new().name(socket_name(&self.dir)?).try_overwrite(true);
            Ok(Some(Claim { _lock: lock, listener: options.create_sync()? }))
        })
    }

    /// The app's status after it has acted on `request`.
    pub fn ask(&self, request: &Request) -> Result<Status, ControlError> {
        self.explain(|| {
            let stream = Stream::connect(socket_name(&self.dir)?);
            let reply = stream.and_then(|it| send(&it, request).and_then(|()| receive(&it)));
            reply.or_else(|error| match error.kind() {
                ErrorKind::NotFound | ErrorKind::ConnectionRefused => Ok(Status::default()),
                // It ended while it was being asked.
                ErrorKind::ConnectionReset | ErrorKind::BrokenPipe | ErrorKind::UnexpectedEof => {
                    Ok(Status::default())
                }
                _ => Err(error),
            })
        })
    }

    /// Ends the app and waits until it has gone. Returns whether it was running.
    pub fn quit(&self) -> Result<bool, ControlError> {
        let was_running = self.ask(&Request::Quit)?.running;
        let pause = Duration::from_millis(25);
        self.explain(|| {
            for _ in 0..PATIENCE.div_duration_f32(pause) as u32 {
                if !was_running || self.lock()?.is_some() {
                    return Ok(was_running);
                }
                thread::sleep(pause);
            }
            Err(ErrorKind::TimedOut.into())
        })
    }

    fn lock(&self) -> io::Result<Option<File>> {
        let file = File::create(self.dir.join("app.lock"))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    fn explain<T>(&self, work: impl FnOnce() -> io::Result<T>) -> Result<T, ControlError> {
        let in_plain_words = |cause: io::Error| match cause.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => io::Error::other(
                "it is running but does not answer. If that lasts, end it and start it again.",
            ),
            _ => cause,
        };
        work().map_err(|cause| ControlError { dir: self.dir.clone(), cause: in_plain_words(cause) })
    }
}

impl Claim {
    pub fn serve(self, engine: Arc<Engine>) {
        thread::spawn(move || {
            let _lock = self._lock;
            for stream in self.listener.incoming().flatten() {
                let engine = Arc::clone(&engine);
                // A client that stalls or sends nonsense harms only itself.
                thread::spawn(move || answer(&engine.hub, &stream));
            }
        });
    }
}

fn answer(hub: &Hub, stream: &Stream) -> io::Result<()> {
    match receive(stream)? {
        Request::Status => {}
        Request::Pause(paused) => hub.change(|state| state.paused = paused),
        Request::Quit => {
            let sent = send(stream, &Status::of(hub));
            hub.emit(Event::Quit);
            return sent;
        }
        Request::Reload => hub.reload(Records::All),
        Request::ShowActiveSite => {
            hub.state().launch.source = None;
            hub.reload(Records::All);
        }
        Request::Launch { launch, open_settings } => {
            hub.state().launch.override_with(*launch);
            hub.reload(Records::All);
            if open_settings {
                hub.emit(Event::OpenSettings);
            }
        }
    }
    send(stream, &Status::of(hub))
}

#[cfg(unix)]
fn socket_name(dir: &Path) -> io::Result<Name<'static>> {
    dir.join("control").to_fs_name::<interprocess::local_socket::GenericFilePath>()
}

/// Pipes share one namespace, so the user's folder goes into the name.
#[cfg(windows)]
fn socket_name(dir: &Path) -> io::Result<Name<'static>> {
    let name = dir.to_string_lossy().replace(['\\', ':'], "-");
    name.to_ns_name::<interprocess::local_socket::GenericNamespaced>()
}

fn send(mut stream: &Stream, message: &impl Serialize) -> io::Result<()> {
    stream.write_all(format!("{}\n", serde_json::to_string(message)?).as_bytes())
}

fn receive<T: DeserializeOwned>(stream: &Stream) -> io::Result<T> {
    // Named pipes have no time-outs.
    let _ = stream.set_recv_timeout(Some(PATIENCE));
    let mut line = String::new();
    BufReader::new(stream.take(MAX_MESSAGE_BYTES)).read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}
