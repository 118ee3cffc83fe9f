//! Serves `ui` on loopback to an ordinary browser, against a real engine. It is never shipped.

mod routes;

use std::error::Error;
use std::net::Ipv4Addr;
use std::sync::Arc;

use clap::Parser;
use engine::control::Control;
use engine::{Engine, Event, Launch, Mode, Surface};
use tokio::net::TcpListener;
use tokio::sync::broadcast;

#[derive(Parser)]
struct Args {
    #[arg(long, default_value_t = 8700)]
    port: u16,
    #[arg(long, value_enum, default_value_t)]
    mode: Mode,
    /// Use the user's own home in place of a scratch one, and answer `living-tree` as the app does
    #[arg(long)]
    as_app: bool,
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let (args, scratch) = (Args::parse(), tempfile::tempdir()?);
    let launch = Launch { mode: args.mode, ..Launch::default() };
    let (events, quit) = (broadcast::Sender::new(256), Arc::new(tokio::sync::Notify::new()));
    let (sender, quitter) = (events.clone(), Arc::clone(&quit));
    let listener = move |event| match event {
        Event::Wake(surface) => drop(sender.send((surface, "wake"))),
        Event::Changed => drop(sender.send((Surface::Preview, "changed"))),
        Event::Alert(alert) => println!("{}: {}", alert.title, alert.body),
        Event::OpenSettings => {}
        Event::Quit => quitter.notify_one(),
    };
    let engine = match args.as_app {
        true => Engine::open(launch, listener)?,
        false => Engine::open_in(scratch.path(), launch, listener),
    };
    ["settings", "wallpaper"]
        .into_iter()
        .filter_map(routes::surface_of)
        .for_each(|it| engine.attach(it));
    let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).await?;
    if args.as_app {
        let claim = Control::of_engine(&engine).claim()?;
        claim.ok_or("Living Tree is already running.")?.serve(Arc::clone(&engine));
    }
    let address = socket.local_addr()?;
    println!("http://{address}/settings/index.html\nhttp://{address}/wallpaper/index.html");
    tokio::spawn(Arc::clone(&engine).run());
    tokio::select! {
        ended = axum::serve(socket, routes::all(Arc::clone(&engine), events, address)) => ended?,
        _ = tokio::signal::ctrl_c() => {}
        () = quit.notified() => {}
    }
    if !args.as_app {
        // Passwords go to the real keyring.
        engine.library().erase().await?;
    }
    drop(scratch);
    // Returning would wait for every command, and a sign-in waits minutes for its approval.
    std::process::exit(0)
}
