//! `cargo xtask`: installs what a job needs, saying so first, then does the job.

mod desktops;
mod packages;
mod release;
mod shell;

use std::process::{Command, ExitCode};
use std::{env, fs};

use crate::shell::{cargo, command, npm, root, run, succeeds, target};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
Usage: cargo xtask JOB [ARGS]

  run [-- FLAGS]    build the app with optimisation and start it
  test [ARGS]       run every test; ARGS go to `cargo test`
  lint              run rustfmt, clippy for all three systems, ESLint and the TypeScript checker
  desktops [NAME]   try the app on six Linux desktops, under Wine and in Chromium
  serve [FLAGS]     show the pages in a browser, with a scratch home
  bundle            make this system's installers
  release-check     install the app as a user would, and try it
  pin-release       keep a full home of this version for the tests
  bench [--json]    measure what the app costs
  soak [MINUTES]    check that nothing piles up
  fuzz [SECONDS]    fuzz each parser
  sheet             paint a contact sheet of trees
  gallery           paint the pictures in docs/images";

/// The command that controls the app is built along with it.
const BUILD_PROGRAMS: &str = "build --release --package living-tree-desktop --package living-tree";

/// What Windows and macOS lint, and what Linux lints for them. The rest needs Linux or a C compiler.
const PORTABLE_CLIPPY: &str = "clippy --workspace --all-targets --exclude living-tree-tests \
    --exclude living-tree-fuzz --exclude living-tree-studio";

const OTHER_SYSTEMS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let outcome = match args.split_first().map(|(job, args)| (job.as_str(), args)) {
        Some(("run", args)) => run_app(args),
        Some(("test", args)) => test(args),
        Some(("lint", [])) => lint(),
        Some(("desktops", [])) => desktops::check(""),
        Some(("desktops", [name])) => desktops::check(name),
        Some(("serve", args)) => serve(args),
        Some(("bundle", [])) => release::bundle(),
        Some(("release-check", [])) => release::check(),
        Some(("pin-release", [])) => pin_release(),
        Some(("fuzz", [])) => fuzz("180"),
        Some(("fuzz", [seconds])) => fuzz(seconds),
        Some((job @ ("bench" | "soak"), args)) => watch_app(job, args),
        Some((job @ ("sheet" | "gallery"), args)) => studio(job, args),
        Some(("help" | "--help" | "-h", _)) => {
            println!("{USAGE}");
            Ok(())
        }
        _ => Err(USAGE.into()),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run_app(args: &[String]) -> Result {
    packages::install(&[packages::BUILD, packages::RUN])?;
    let flags = args.strip_prefix(&["--".to_owned()]).unwrap_or(args);
    run(&mut cargo(BUILD_PROGRAMS))?;
    run(Command::new(target()?.join("release/living-tree-desktop")).args(flags))
}

fn serve(args: &[String]) -> Result {
    packages::install(&[packages::BUILD])?;
    run(cargo("run --package living-tree-serve --").args(args))
}

fn studio(job: &str, args: &[String]) -> Result {
    run(cargo("run --release --package living-tree-studio --").arg(job).args(args))
}

fn watch_app(job: &str, args: &[String]) -> Result {
    packages::install(&[packages::BUILD, packages::RUN, packages::TEST])?;
    run(cargo(BUILD_PROGRAMS).args(["--bins", "--examples"]))?;
    studio(job, args)
}

fn fuzz(seconds: &str) -> Result {
    let mut build = cargo("build --release --package living-tree-fuzz --features libfuzzer");
    run(build.env("RUSTC_WORKSPACE_WRAPPER", root().join("crates/fuzz/instrument")))?;
    for parser in
        ["replies", "snapshots", "settings", "series", "pages", "imports", "journal", "wire"]
    {
        let folder = target()?.join("fuzz").join(parser);
        fs::create_dir_all(folder.join("corpus"))?;
        eprintln!("Fuzzing {parser} in {}.", folder.display());
        let mut fuzzer = Command::new(target()?.join("release/fuzz"));
        fuzzer.args([
            "corpus",
            "-timeout=10",
            "-verbosity=0",
            "-print_final_stats=1",
            &format!("-max_total_time={seconds}"),
        ]);
        run(fuzzer.env("FUZZ_PARSER", parser).current_dir(folder))?;
    }
    Ok(())
}

fn test(args: &[String]) -> Result {
    packages::install(&[packages::NODE])?;
    if args.is_empty() {
        run(&mut npm("test", "ui"))?;
    }
    if !cfg!(target_os = "linux") {
        eprintln!("The end-to-end tests need Linux, so only the others will run.");
        return run(cargo("test --workspace --exclude living-tree-tests").args(args));
    }
    prepare_tests()?;
    // The end-to-end tests run the two programs, which `cargo test` alone does not build.
    run(&mut cargo("build --workspace --all-targets"))?;
    run(cargo("test --workspace --no-fail-fast").args(args))
}

fn pin_release() -> Result {
    prepare_tests()?;
    run(&mut cargo("build --workspace --all-targets"))?;
    run(&mut Command::new(target()?.join("debug/examples/pin_release")))
}

fn prepare_tests() -> Result {
    packages::install(&[packages::BUILD, packages::RUN, packages::TEST])?;
    if env::var_os("WP_SITE_CORE").is_none() { unpack_wordpress() } else { Ok(()) }
}

/// Debian's package is unpacked rather than installed, because it depends on a running web server.
fn unpack_wordpress() -> Result {
    let folder = root().join("target/wordpress");
    if folder.exists() {
        return Ok(());
    }
    eprintln!("Unpacking the wordpress package into {}.", folder.display());
    let draft = folder.with_extension("new");
    let _ = fs::remove_dir_all(&draft);
    fs::create_dir_all(&draft)?;
    let download = || run(command("apt-get download wordpress").current_dir(&draft));
    (download().or_else(|_| packages::update_apt().and_then(|()| download())))
        .map_err(|error| format!("{error}\nOr set WP_SITE_CORE to a WordPress source tree."))?;
    let package = fs::read_dir(&draft)?.next().ok_or("nothing was downloaded")??.path();
    run(command("dpkg --extract").arg(&package).arg(&draft))?;
    fs::remove_file(package)?;
    Ok(fs::rename(draft, folder)?)
}

fn lint() -> Result {
    packages::install(&[packages::BUILD, packages::NODE, packages::LINT])?;
    if !succeeds(&mut cargo("fmt --version")) || !succeeds(&mut cargo("clippy --version")) {
        eprintln!("Installing rustfmt and clippy.");
        run(&mut command("rustup component add rustfmt clippy"))?;
    }
    run(&mut cargo("fmt --all --check"))?;
    if cfg!(target_os = "linux") {
        let mut clippy = cargo("clippy --workspace --all-targets --all-features");
        run(clippy.args("--test shells --test wine -- --deny warnings".split(' ')))?;
        lint_other_systems()?;
    } else {
        run(cargo(PORTABLE_CLIPPY).args(["--", "--deny", "warnings"]))?;
    }
    ["ci --no-audit --no-fund", "run lint"].into_iter().try_for_each(|job| run(&mut npm(job, "ui")))
}

fn lint_other_systems() -> Result {
    run(command("rustup target add").args(OTHER_SYSTEMS))?;
    let mut clippy = cargo(PORTABLE_CLIPPY);
    clippy.args(OTHER_SYSTEMS.map(|system| format!("--target={system}")));
    // Nothing is linked, so the dependencies' C and Objective-C need not be compiled.
    clippy.envs([("CC_aarch64_apple_darwin", "true"), ("AR_aarch64_apple_darwin", "true")]);
    clippy.env("CC_x86_64_pc_windows_msvc", "true");
    clippy.env("AR_x86_64_pc_windows_msvc", concat!(env!("CARGO_MANIFEST_DIR"), "/empty-library"));
    run(clippy.args(["--", "--deny", "warnings"]))
}
