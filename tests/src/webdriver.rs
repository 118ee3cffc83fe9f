//! The app under WebKitWebDriver. With `LIVING_TREE_BROWSER=chromium`, its pages in Chromium instead.

use std::io::BufReader;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::thread;

use serde_json::{Value, json};

use crate::{Desktop, PATIENCE, Process, free_port, program, wait_for, wait_until};

/// It draws WebGL in software, fills the screen, and makes no requests of its own.
const CHROMIUM_FLAGS: &str = "--use-angle=swiftshader --enable-unsafe-swiftshader --kiosk --password-store=basic
    --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";

pub struct WebDriver {
    agent: ureq::Agent,
    /// Of the session.
    url: String,
    /// The app is in its group.
    pub process: Process,
    /// `serve` and its address, if the pages are in a browser.
    server: Option<(Process, String)>,
}

impl WebDriver {
    /// Starts the app with `args`. Dropping the driver kills the app.
    pub fn start(desktop: &Desktop, args: &[&str]) -> Self {
        match std::env::var("LIVING_TREE_BROWSER").as_deref() {
            Ok("chromium") => Self::start_chromium(desktop, args),
            Ok(other) => panic!("LIVING_TREE_BROWSER cannot be {other}"),
            Err(_) => Self::start_program(desktop, &program("living-tree-desktop"), args),
        }
    }

    pub fn start_program(desktop: &Desktop, app: &Path, args: &[&str]) -> Self {
        let options = json!({ "webkitgtk:browserOptions": { "binary": app, "args": args } });
        Self::start_session(desktop, "WebKitWebDriver", options)
    }

    fn start_chromium(desktop: &Desktop, args: &[&str]) -> Self {
        let (port, mut serve) = (free_port().to_string(), desktop.command(program("serve")));
        serve
            .args(["--as-app", "--port", &port])
            .args(args.iter().filter(|it| **it != "--background"));
        let server = Process::start(desktop.log_output(&mut serve));
        wait_until("the server", || desktop.status()["running"] == true);
        let mut flags: Vec<_> = CHROMIUM_FLAGS.split_whitespace().collect();
        // Chromium refuses to run as root otherwise.
        flags.extend((desktop.path("").metadata().unwrap().uid() == 0).then_some("--no-sandbox"));
        // That switch brings a banner, which would push the page down the screen.
        let options = json!({ "goog:chromeOptions": { "args": flags, "excludeSwitches": ["enable-automation"] } });
        let mut driver = Self::start_session(desktop, "chromedriver", options);
        driver.server = Some((server, format!("http://127.0.0.1:{port}")));
        driver
    }

    fn start_session(desktop: &Desktop, program: &str, mut capabilities: Value) -> Self {
        let port = free_port();
        let mut command = desktop.command(program);
        command.arg(format!("--port={port}")).env("TAURI_WEBVIEW_AUTOMATION", "true");
        desktop.log_output(&mut command);
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let mut driver = Self {
            agent: config.timeout_global(Some(PATIENCE * 2)).build().into(),
            url: format!("http://127.0.0.1:{port}"),
            process: Process::start(&mut command),
            server: None,
        };
        wait_until(program, || driver.send("status", None).is_ok());
        capabilities["timeouts"] = json!({ "script": PATIENCE.as_secs() * 1000 });
        let session =
            driver.post("session", json!({ "capabilities": { "alwaysMatch": capabilities } }));
        driver.url += &format!("/session/{}", session["sessionId"].as_str().unwrap());
        driver
    }

    /// Turns to the window that shows `ui/PAGE/index.html`, once it has loaded.
    pub fn turn_to(&self, page: &str) {
        if let Some((_, address)) = &self.server {
            self.post("url", json!({ "url": format!("{address}/{page}/index.html") }));
        }
        let script =
            "return document.readyState === 'complete' && location.pathname.includes(args[0])";
        wait_until(page, || {
            self.windows().iter().any(|handle| {
                self.switch_to(handle) && self.try_run(script, &[json!(page)]) == Ok(json!(true))
            })
        });
    }

    /// Whether the webview is still there.
    pub fn switch_to(&self, handle: &Value) -> bool {
        self.send("window", Some(json!({ "handle": handle }))).is_ok()
    }

    /// A handle for each webview.
    pub fn windows(&self) -> Vec<Value> {
        self.send("window/handles", None).unwrap().as_array().unwrap().clone()
    }

    /// Runs the body of an async function in the page. It sees its arguments as `args`.
    #[track_caller]
    pub fn run(&self, body: &str, args: &[Value]) -> Value {
        self.try_run(body, args).unwrap()
    }

    pub fn try_run(&self, body: &str, args: &[Value]) -> Result<Value, String> {
        let script = format!(
            "const done = arguments[arguments.length - 1];
             (async (...args) => {{ {body} }})(...arguments).then(
               (value) => done({{ value }}),
               (error) => done({{ thrown: error?.message ?? String(error) }}));"
        );
        let mut result =
            self.send("execute/async", Some(json!({ "script": script, "args": args })))?;
        result["thrown"].as_str().map(String::from).map_or(Ok(result["value"].take()), Err)
    }

    /// The visible text of everything that matches a CSS selector.
    pub fn text(&self, selector: &str) -> String {
        let script = "return [...document.querySelectorAll(args[0])]
            .filter((it) => it.getClientRects().length).map((it) => it.innerText).join('\\n')";
        self.run(script, &[json!(selector)]).as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn wait_for_text(&self, selector: &str, words: &str) {
        wait_until(&format!("{words:?} in {selector}"), || self.text(selector).contains(words));
    }

    /// Clicks the visible button, tab, label or row that has these words, as a user would.
    #[track_caller]
    pub fn click(&self, words: &str) {
        let script = "const scope = document.querySelector('dialog[open]') ?? document;
            const found = [...scope.querySelectorAll('button:enabled, label, summary, [role=option]')]
              .find((it) => it.getClientRects().length && (it.ariaLabel ?? it.innerText).includes(args[0]));
            found?.scrollIntoView({ block: 'nearest' });
            return found";
        self.on_element(script, words, "click", &json!({}));
    }

    /// Clicks the first element that matches a CSS selector.
    #[track_caller]
    pub fn click_on(&self, selector: &str) {
        self.on_element("return document.querySelector(args[0])", selector, "click", &json!({}));
    }

    /// Moves the pointer to the middle of the first element that matches a CSS selector.
    #[track_caller]
    pub fn point_at(&self, selector: &str) {
        let origin = self.run("return document.querySelector(args[0])", &[json!(selector)]);
        let moves = json!([{ "type": "pointerMove", "origin": origin, "x": 0, "y": 0 }]);
        let mouse = json!({ "type": "pointer", "id": "mouse", "actions": moves });
        self.post("actions", json!({ "actions": [mouse] }));
    }

    /// Puts text in at the caret all at once, with its line breaks and tabs.
    #[track_caller]
    pub fn paste(&self, text: &str) {
        let script = "return document.execCommand('insertText', false, args[0])";
        assert_eq!(self.run(script, &[json!(text)]), true, "no field has the focus");
    }

    /// Replaces the text of the visible field that matches a CSS selector, key by key.
    #[track_caller]
    pub fn type_into(&self, selector: &str, text: &str) {
        let script = "const field = [...document.querySelectorAll(args[0])]
              .find((it) => it.getClientRects().length);
            field?.focus();
            field?.select();
            return field";
        self.on_element(script, selector, "value", &json!({ "text": text }));
    }

    /// Moves a slider or a menu, which WebKitWebDriver cannot do by itself.
    #[track_caller]
    pub fn set_control(&self, selector: &str, value: impl Into<Value>) {
        let script = "const control = document.querySelector(args[0]);
            control.value = args[1];
            for (const type of ['input', 'change']) control.dispatchEvent(new Event(type));";
        let args = [json!(selector), value.into()];
        wait_until(selector, || self.try_run(script, &args).is_ok());
    }

    /// Presses keys, wherever the focus is.
    pub fn press(&self, keys: &[char]) {
        self.strike(keys.iter().flat_map(|&key| [("keyDown", key), ("keyUp", key)]));
    }

    /// Presses a key while another, such as Control, is held.
    pub fn press_with(&self, held: char, key: char) {
        self.strike([("keyDown", held), ("keyDown", key), ("keyUp", key), ("keyUp", held)]);
    }

    fn strike(&self, strokes: impl IntoIterator<Item = (&'static str, char)>) {
        let strokes: Vec<_> =
            strokes.into_iter().map(|(kind, key)| json!({ "type": kind, "value": key })).collect();
        self.post(
            "actions",
            json!({ "actions": [{ "type": "key", "id": "keys", "actions": strokes }] }),
        );
    }

    #[track_caller]
    fn on_element(&self, finder: &str, wanted: &str, verb: &str, body: &Value) {
        wait_for(wanted, || {
            let found = self.run(finder, &[json!(wanted)]);
            let id = found.as_object()?.values().next()?.as_str()?;
            self.send(&format!("element/{id}/{verb}"), Some(body.clone())).ok()
        });
    }

    /// Sends any WebDriver command of this session.
    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Value {
        self.send(path, Some(body)).unwrap()
    }

    fn send(&self, path: &str, body: Option<Value>) -> Result<Value, String> {
        let url = format!("{}/{path}", self.url);
        let response = match body {
            Some(body) => self.agent.post(url).send_json(body),
            None => self.agent.get(url).call(),
        };
        let mut response = response.map_err(|error| error.to_string())?;
        let reader = response.body_mut().as_reader();
        let mut reply: Value =
            serde_json::from_reader(BufReader::new(reader)).map_err(|error| error.to_string())?;
        if response.status().is_success() {
            Ok(reply["value"].take())
        } else {
            Err(reply.to_string())
        }
    }
}

impl Drop for WebDriver {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("The page said: {:?}", self.try_run("return document.body.innerText", &[]));
        }
    }
}
