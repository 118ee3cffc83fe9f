//! The `living-tree-desktop` program: windows, a tray icon and thin commands around the engine.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod browser;
mod commands;
mod handle;
mod leaving;
mod logging;
mod login;
mod notifications;
mod supervisor;
mod tray;
mod webview;
mod windows;

use std::error::Error;
use std::io::{Write, stderr};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use clap::Parser;
use engine::control::{Control, Request};
use engine::{Engine, Event, Launch, Mode, SourceArgs};
use scenes::SceneKind;
use settings::Store;
use tauri::{AppHandle, Emitter, RunEvent};

use crate::supervisor::{SupervisorHandle, WindowSupervisor};
use crate::tray::Tray;

/// How long a start at login waits for a display.
const DISPLAY_WAIT: Duration = Duration::from_secs(60);

/// Show a WordPress site as a living wallpaper. Starting it again opens its settings.
#[derive(Parser)]
#[command(version, after_help = "Flags last for this run. `living-tree` controls the running app.")]
struct Args {
    #[command(flatten)]
    source: SourceArgs,
    /// The scene [default: as the settings say]
    #[arg(long)]
    scene: Option<SceneKind>,
    /// Whether the scene moves
    #[arg(long, value_enum, default_value_t)]
    mode: Mode,
    /// Show the scene in an ordinary window, not on the desktop
    #[arg(long)]
    windowed: bool,
    /// Open no settings window, as at login
    #[arg(long)]
    background: bool,
}

fn main() -> ExitCode {
    #[cfg(windows)]
    desktop::console::attach();
    match Args::try_parse().map(run) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(error)) => {
            log::info!("It could not start: {error}");
            #[cfg(windows)]
            desktop::console::show_if_unheard(&error.to_string());
            let _ = writeln!(stderr(), "error: {error}");
            ExitCode::FAILURE
        }
        Err(usage) => {
            #[cfg(windows)]
            desktop::console::show_if_unheard(&usage.to_string());
            usage.exit()
        }
    }
}

fn run(args: Args) -> Result<(), Box<dyn Error>> {
    logging::start(Store::open(drop).ok().map(|store| store.log_path()).as_deref());
    let launch = Launch {
        source: args.source.resolve()?,
        scene: args.scene,
        mode: args.mode,
        starts_grown: args.background,
    };
    let open_settings = !args.background && launch.source.is_none();
    let (sender, events) = channel();
    let has_webview = webview::version().is_some();
    if open_settings {
        sender.send(Event::OpenSettings)?;
    } else if !has_webview {
        sender.send(Event::Alert(webview::missing()))?;
    }
    let engine = Engine::open(launch.clone(), move |event| drop(sender.send(event)))?;

    #[cfg(target_os = "linux")]
    underlay::calm_webkit_allocator();
    let control = Control::of_engine(&engine);
    let deadline = Instant::now() + if args.background { DISPLAY_WAIT } else { Duration::ZERO };
    let (claim, watcher) = loop {
        let Some(claim) = control.claim()? else {
            control.ask(&Request::Launch { launch: Box::new(launch), open_settings })?;
            let _ = writeln!(stderr(), "Living Tree is already running.");
            return Ok(());
        };
        match underlay::connect() {
            Err(_) if Instant::now() < deadline => drop(claim),
            watcher => break (claim, watcher?),
        }
        thread::sleep(Duration::from_secs(1));
    };

    let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    log::info!(
        "Living Tree {version} starts on {system}, with the webview {:?}",
        webview::version()
    );
    if !has_webview {
        if args.windowed {
            return Err(webview::missing().body.into());
        }
        engine.note_no_webview();
    }
    #[cfg(target_os = "linux")]
    {
        let engine = Arc::clone(&engine);
        if underlay::is_wayland() {
            let icon = engine.library().save_icon(include_bytes!("../../icons/128x128.png"));
            let _ = icon.map(|icon| settings::launcher::add(&icon));
        }
        underlay::on_display_lost(move || leaving::tidy_up(&engine));
    }

    let builder = tauri::Builder::default();
    #[cfg(target_os = "macos")]
    let builder = builder
        .activate_ignoring_other_apps(false)
        .on_web_content_process_terminate(|view| drop(view.reload()));
    let app = builder
        .plugin(login::plugin())
        .plugin(tauri_plugin_dialog::init())
        .manage(Arc::clone(&engine))
        .manage(windows::Labels::default())
        .invoke_handler(commands::handle)
        .setup(move |app| {
            let app = app.handle().clone();
            let supervisor = if args.windowed {
                windows::open_windowed(&app)?;
                None
            } else {
                Some(WindowSupervisor::new(app.clone(), watcher, !args.background))
            };
            #[cfg(unix)]
            tauri::async_runtime::spawn(leaving::quit_when_told(Arc::clone(&engine)));
            tauri::async_runtime::spawn(Arc::clone(&engine).run());
            // Building a window on the event loop's own thread deadlocks on Windows.
            thread::spawn(move || {
                let supervisor = supervisor.map(WindowSupervisor::start);
                claim.serve(Arc::clone(&engine));
                relay(&app, &events, supervisor.as_ref());
                drop(supervisor);
                leaving::tidy_up(&engine);
                app.exit(0);
            });
            Ok(())
        })
        .build(tauri::generate_context!())?;
    // Set before the event loop runs, or a Dock icon flashes.
    #[cfg(target_os = "macos")]
    let app = {
        let mut app = app;
        app.set_activation_policy(tauri::ActivationPolicy::Accessory);
        app
    };
    #[cfg(all(windows, not(debug_assertions)))]
    desktop::console::detach();
    app.run(|app, event| match event {
        // Having no window, as when every monitor is off, is no reason to end.
        RunEvent::ExitRequested { code: None, api, .. } => api.prevent_exit(),
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { .. } => handle::engine(app).open_settings(),
        // The system may end the event loop without a word to the relay, as at a log-out.
        RunEvent::Exit => leaving::tidy_up(&handle::engine(app)),
        _ => {}
    });
    Ok(())
}

/// Passes the engine's events on to the windows and the tray, until it is time to quit.
fn relay(app: &AppHandle, events: &Receiver<Event>, supervisor: Option<&SupervisorHandle>) {
    let mut tray = Tray::new(app).inspect_err(|error| log::info!("No tray icon: {error}")).ok();
    let alerts = notifications::start(app);
    for event in events {
        let outcome = match event {
            Event::Wake(surface) => {
                supervisor.inspect(|supervisor| supervisor.hurry());
                windows::label_of(app, &surface).map_or(Ok(()), |it| app.emit_to(it, "wake", ()))
            }
            Event::Changed => app
                .emit_to(windows::SETTINGS, "changed", ())
                .and_then(|()| tray.as_mut().map_or(Ok(()), |tray| tray.update(app))),
            Event::Alert(alert) => {
                let _ = alerts.send(alert);
                Ok(())
            }
            Event::OpenSettings if webview::version().is_none() => {
                webview::explain(app);
                Ok(())
            }
            Event::OpenSettings => windows::open_settings(app),
            Event::Quit => return,
        };
        if let Err(error) = outcome {
            log::warn!("{error}");
        }
    }
}
