use std::path::Path;
use std::{fs, io};

use tauri_build::{AppManifest, Attributes, WindowsAttributes};

/// A command that is named here can be called only by a window whose capability allows it.
const COMMANDS: &[&str] = &[
    "pull",
    "overview",
    "act",
    "thumbnail",
    "sample",
    "is_on_trunk",
    "progress",
    "choose_data_file",
    "places",
    "save_picture",
    "open_approval_page",
    "sign_in_by_approval",
    "open_site",
    "reliability",
    "strips",
    "history",
    "import_sites",
    "export_sites",
    "show_in_folder",
    "close_window",
    "life",
    "picture_on",
    "save_clip",
    "share_preview",
    "share_picture",
    "save_to_share",
    "save_covers",
    "starts_at_login",
    "set_start_at_login",
    "diagnostics",
];

/// Tauri embeds one whole folder, and `ui` also holds the linters and their `node_modules`.
fn stage_pages() -> io::Result<()> {
    let _ = fs::remove_dir_all("gen/ui");
    for page in ["settings", "wallpaper"] {
        let (from, to) = (Path::new("../ui").join(page), Path::new("gen/ui").join(page));
        println!("cargo::rerun-if-changed={}", from.display());
        fs::create_dir_all(&to)?;
        for file in fs::read_dir(&from)? {
            let name = file?.file_name();
            fs::copy(from.join(&name), to.join(&name))?;
        }
    }
    Ok(())
}

fn main() {
    stage_pages().expect("the pages can be copied");
    let windows = WindowsAttributes::new().app_manifest(include_str!("windows.manifest"));
    let attributes = Attributes::new()
        .app_manifest(AppManifest::new().commands(COMMANDS))
        .windows_attributes(windows);
    tauri_build::try_build(attributes).expect("the Tauri configuration is valid");
}
