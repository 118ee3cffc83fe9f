//! MP4, by way of `ffmpeg`, which is never told the name of the user's file.
//!
//! Putting the index first takes a file with a name, which a killed process would leave behind. So
//! the long work goes into a nameless file, and only a quick copy has a name.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::process::{Child, Command, Stdio};

use text::one_line;

use crate::frames::{Codec, Frames, Size};
use crate::{Error, Format};

/// Players take untagged video for BT.709, while ffmpeg converts to BT.601 unless it is told.
const TO_H264: &str = "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd \
    -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 \
    -color_range tv -c:v libx264 -preset faster -crf 19 -f nut pipe:1";

pub fn check_ffmpeg() -> Result<(), Error> {
    let listed = ffmpeg("-encoders").stdin(Stdio::null()).output().map_err(not_started)?;
    String::from_utf8_lossy(&listed.stdout).contains(" libx264 ").then_some(()).ok_or(Error::NoH264)
}

pub fn write(frames: Frames<'_>, file: &mut impl Write) -> Result<(), Error> {
    let mut video = tempfile::tempfile()?;
    let mut encoder = None;
    frames.stream::<Raw>(|size, rgb| {
        let running = match &mut encoder {
            Some(running) => running,
            None => encoder.insert(start_encoder(size, video.try_clone()?)?),
        };
        running.feed(&rgb)
    })?;
    encoder.as_mut().map_or(Ok(()), Running::finish)?;
    video.rewind()?;

    let folder = tempfile::tempdir()?;
    let copy = folder.path().join("clip.mp4");
    let mut address = OsString::from("file:");
    address.push(&copy);
    let mut command = ffmpeg("-f nut -i pipe:0 -c copy -movflags +faststart -f mp4");
    Running::start(command.arg(address).stdin(video).stdout(Stdio::null()))?.finish()?;
    io::copy(&mut File::open(copy)?, file)?;
    Ok(())
}

fn start_encoder(size: Size, video: File) -> Result<Running, Error> {
    let ([width, height], rate) = (size.map(even), Format::Mp4.frames_a_second());
    let input = format!("-f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {rate} -i pipe:0");
    Running::start(ffmpeg(&format!("{input} {TO_H264}")).stdin(Stdio::piped()).stdout(video))
}

fn ffmpeg(options: &str) -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-hide_banner", "-loglevel", "error"]).args(options.split_whitespace());
    // Ctrl-C is the caller's to answer. If it dies of it, ffmpeg's input ends.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    // CREATE_NO_WINDOW, or a console would open over the app.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
    command
}

fn not_started(cause: io::Error) -> Error {
    match cause.kind() {
        ErrorKind::NotFound => Error::NoFfmpeg,
        _ => Error::Encoder(format!("ffmpeg did not start: {cause}")),
    }
}

/// An `ffmpeg` that ends when this is dropped.
struct Running {
    child: Child,
    /// A file, since a pipe that nobody reads would fill.
    complaints: File,
}

impl Running {
    fn start(command: &mut Command) -> Result<Self, Error> {
        let complaints = tempfile::tempfile()?;
        let child = command.stderr(complaints.try_clone()?).spawn().map_err(not_started)?;
        Ok(Self { child, complaints })
    }

    fn feed(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let fed = self.child.stdin.as_mut().map_or(Ok(()), |input| input.write_all(bytes));
        // Its own reason for closing the pipe says more.
        fed.or_else(|cause| self.finish().and(Err(cause.into())))
    }

    /// Some versions exit with 0 after failing to write the end of a file, so a complaint counts too.
    fn finish(&mut self) -> Result<(), Error> {
        let status = self.child.wait()?;
        let mut said = Vec::new();
        self.complaints.rewind()?;
        (&self.complaints).take(300).read_to_end(&mut said)?;
        let said = one_line(&String::from_utf8_lossy(&said));
        if status.success() && !said.contains("Error") {
            return Ok(());
        }
        Err(Error::Encoder(format!("ffmpeg failed ({status}). {said}")))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

/// 4:2:0 has one colour for each square of four pixels.
fn even(side: usize) -> usize {
    side.next_multiple_of(2)
}

/// RGB bytes, with the last row or column repeated where a side is odd.
#[derive(Default)]
struct Raw;

impl Codec for Raw {
    type Prepared = Vec<u8>;
    type Change = Vec<u8>;
    type Packed = Vec<u8>;

    fn prepare(pixels: Vec<[u8; 4]>, [width, height]: Size) -> Vec<u8> {
        let mut rgb = Vec::with_capacity(even(width) * even(height) * 3);
        for y in 0..even(height) {
            let row = &pixels[y.min(height - 1) * width..][..width];
            (0..even(width)).for_each(|x| rgb.extend_from_slice(&row[x.min(width - 1)][..3]));
        }
        rgb
    }

    fn advance(&mut self, rgb: Vec<u8>) -> Vec<u8> {
        rgb
    }

    fn pack(rgb: Vec<u8>) -> Result<Vec<u8>, Error> {
        Ok(rgb)
    }
}
