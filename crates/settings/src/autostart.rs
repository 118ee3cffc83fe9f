//! The entry that starts the app at login, for what tauri-plugin-autostart cannot do with it: quote
//! the program's path, and serve a program that links no Tauri. Both use the same library.

use std::env;
use std::path::MAIN_SEPARATOR;

use auto_launch::{AutoLaunch, AutoLaunchBuilder, Result, WindowsEnableMode};

pub const NAME: &str = crate::APP_NAME;
pub const FLAG: &str = "--background";

/// Whether this program's path would be misread if it stood bare in the entry.
pub fn needs_quotes() -> Result<bool> {
    let is_plain = |it: char| it.is_alphanumeric() || it == MAIN_SEPARATOR || ":._-".contains(it);
    Ok(!cfg!(target_os = "macos") && !env::current_exe()?.to_string_lossy().chars().all(is_plain))
}

/// Registers the program that calls this.
pub fn add_quoted() -> Result<()> {
    entry()?.enable()
}

/// The library names the entry after its file. A list of startup programs should show the app's real
/// name, what it does, and its `icon`.
#[cfg(target_os = "linux")]
pub fn describe(icon: &std::path::Path) -> std::io::Result<()> {
    let path =
        dirs::home_dir().unwrap_or_default().join(format!(".config/autostart/{NAME}.desktop"));
    let entry = std::fs::read_to_string(&path)?;
    let is_kept =
        |line: &&str| !["Name=", "Comment=", "Icon="].iter().any(|key| line.starts_with(key));
    let kept: String = entry.lines().filter(is_kept).flat_map(|line| [line, "\n"]).collect();
    let icon = crate::launcher::entry_value(icon);
    let about = format!(
        "Name=Living Tree\nComment=Your WordPress site as a living wallpaper\nIcon={icon}\n"
    );
    crate::replace_file(&path, (kept + &about).as_bytes())
}

pub fn remove() -> Result<()> {
    let entry = entry()?;
    if entry.is_enabled()? { entry.disable() } else { Ok(()) }
}

fn entry() -> Result<AutoLaunch> {
    AutoLaunchBuilder::new()
        .set_app_name(NAME)
        .set_app_path(&quote(&env::current_exe()?.to_string_lossy()))
        .set_args(&[FLAG])
        .set_windows_enable_mode(WindowsEnableMode::CurrentUser)
        .build()
}

fn quote(program: &str) -> String {
    if cfg!(windows) {
        return format!("\"{program}\"");
    }
    // By the Desktop Entry Specification: once as an argument, then again as a string value.
    let escape = |text: String, special| text.replace(special, &format!("\\{special}"));
    let argument = ['\\', '"', '`', '$'].into_iter().fold(program.to_owned(), escape);
    format!("\"{}\"", escape(argument, '\\').replace('%', "%%"))
}
