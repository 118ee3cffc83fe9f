//! The installers, and the check that what they install works.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::packages::{self, as_root};
use crate::shell::{cargo, command, npm, output, root, run, target};
use crate::{BUILD_PROGRAMS, Result, prepare_tests};

const PROGRAMS: [&str; 2] = ["living-tree-desktop", "living-tree"];
const BUNDLER: &str = "@tauri-apps/cli@2";
/// It signs in to a real WordPress and looks for its tree on the desktop.
const MAIN_JOB: &str = "a_signed_in_site_grows";

pub fn bundle() -> Result {
    packages::install(&[packages::BUILD, packages::NODE])?;
    run(&mut cargo(BUILD_PROGRAMS))?;
    // The bundler wants a second program's name to end with the system that it is for.
    let host = output(&mut command("rustc --print host-tuple"))?;
    let (suffix, staging) = (env::consts::EXE_SUFFIX, root().join("src-tauri/gen"));
    let (built, staged) =
        (format!("release/living-tree{suffix}"), format!("living-tree-{}{suffix}", host.trim()));
    fs::create_dir_all(&staging)?;
    fs::copy(target()?.join(built), staging.join(staged))?;
    let _ = fs::remove_dir_all(target()?.join("release/bundle"));
    run(&mut npm(
        &format!("exec --yes --package {BUNDLER} -- tauri bundle --config bundle.json"),
        "src-tauri",
    ))
}

pub fn check() -> Result {
    packages::install(&[packages::RELEASE])?;
    prepare_tests()?;
    run(command("actionlint").current_dir(root()))?;
    bundle()?;
    let listing = output(command("rpm --query --list --package").arg(installer("rpm")?))?;
    if let Some(missing) =
        PROGRAMS.iter().find(|name| !listing.contains(&format!("/usr/bin/{name}\n")))
    {
        return Err(format!("The rpm lacks {missing}.").into());
    }
    check_deb()?;
    check_cargo_install()?;
    crate::desktops::check("")
}

fn check_deb() -> Result {
    if Path::new("/usr/bin/living-tree").exists() {
        return Err("Remove the installed Living Tree first: this check would replace it.".into());
    }
    eprintln!("Installing the deb, to remove it again.");
    run(as_root("apt-get install --yes --no-install-recommends").arg(installer("deb")?))?;
    let outcome = run_main_job(Path::new("/usr/bin"));
    run(&mut as_root("apt-get purge --yes living-tree")).and(outcome)
}

/// Of the last commit, so that a file that was never added is missed here too.
fn check_cargo_install() -> Result {
    let prefix = env::temp_dir().join(format!("living-tree-check-{}", std::process::id()));
    let mut install = cargo("install --locked --git");
    install.arg(format!("file://{}", root().display())).args(PROGRAMS);
    run(install.arg("--root").arg(&prefix).arg("--target-dir").arg(target()?))?;
    let outcome = run_main_job(&prefix.join("bin"));
    fs::remove_dir_all(prefix)?;
    outcome
}

fn run_main_job(programs: &Path) -> Result {
    let mut test = cargo("test --workspace --test e2e");
    let report = output(test.arg(MAIN_JOB).env("LIVING_TREE_PROGRAMS", programs))?;
    if !report.contains("ok. 1 passed") {
        return Err(format!("The test {MAIN_JOB} did not run.").into());
    }
    eprintln!("The programs in {} work.", programs.display());
    Ok(())
}

fn installer(kind: &str) -> Result<PathBuf> {
    let files = fs::read_dir(target()?.join("release/bundle").join(kind))?.flatten();
    let found =
        files.map(|file| file.path()).find(|path| path.extension().is_some_and(|it| it == kind));
    Ok(found.ok_or(format!("No {kind} was made."))?)
}
