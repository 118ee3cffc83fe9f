//! The floor that `cargo xtask bench` measures against: the wallpaper's window and webview on each
//! monitor, with `ui/floor` for a page. Each line of input is answered with the frames drawn.

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("The benchmark needs Linux.");
}

#[cfg(target_os = "linux")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use std::sync::mpsc::channel;

    use tauri::http::Response;
    use tauri::{WebviewUrl, WebviewWindowBuilder};

    const PAGE: &str = concat!(
        "<!doctype html><style>",
        include_str!("../../ui/wallpaper/wallpaper.css"),
        "</style><canvas></canvas><script type=module>",
        include_str!("../../ui/floor/floor.js"),
        "</script>"
    );

    let task = std::env::args().nth(1).ok_or("Say quad, loop or idle.")?;
    let url = WebviewUrl::CustomProtocol(format!("floor://localhost/#{task}").parse()?);
    underlay::connect()?;
    let page = || Response::builder().header("Content-Type", "text/html").body(PAGE.as_bytes());
    tauri::Builder::default()
        .register_uri_scheme_protocol("floor", move |_, _| page().unwrap())
        .setup(move |app| {
            let mut windows = Vec::new();
            for (index, monitor) in underlay::look().monitors.iter().enumerate() {
                let window = WebviewWindowBuilder::new(app, format!("floor-{index}"), url.clone());
                let window = window.decorations(false).focusable(false).visible(false).build()?;
                let native = window.gtk_window()?;
                underlay::place_page(&native, monitor, underlay::Way::First)?;
                underlay::unveil(&native, monitor);
                windows.push(window);
            }
            std::thread::spawn(move || {
                for _ in std::io::stdin().lines() {
                    let (sender, counts) = channel();
                    for window in &windows {
                        let sender = sender.clone();
                        let _ = window
                            .eval_with_callback("tally.frames", move |it| drop(sender.send(it)));
                    }
                    let counts = counts.iter().take(windows.len());
                    println!("{}", counts.filter_map(|it| it.parse::<u64>().ok()).sum::<u64>());
                }
            });
            Ok(())
        })
        .run(tauri::generate_context!())?;
    Ok(())
}
