//! Pictures of a display, and of what it should show.

use crate::Desktop;

/// Rows of 8-bit red, green and blue.
#[derive(PartialEq)]
pub struct Screenshot(pub Vec<u8>);

impl Screenshot {
    /// The mean difference from a picture of the same size, from 0 to 255.
    pub fn difference(&self, other: &Self) -> f64 {
        assert_eq!(self.0.len(), other.0.len());
        let sum: f64 = self.0.iter().zip(&other.0).map(|(a, b)| f64::from(a.abs_diff(*b))).sum();
        sum / self.0.len() as f64
    }

    /// How many pixels are leaf green.
    pub fn green_pixels(&self) -> usize {
        let is_green = |rgb: &&[u8]| rgb[1].saturating_sub(8) > rgb[0].max(rgb[2]);
        self.0.chunks_exact(3).filter(is_green).count()
    }
}

impl Desktop {
    pub fn screenshot(&self) -> Screenshot {
        let mut import = self.command("import");
        // A nested desktop is a window on another display.
        let outer = self.variables.iter().find(|(name, _)| name == "OUTER_DISPLAY");
        import.envs(outer.map(|(_, display)| ("DISPLAY", display)));
        let output = import.args(["-silent", "-window", "root", "-depth", "8", "rgb:-"]).output();
        Screenshot(output.unwrap().stdout)
    }

    /// One of sway's outputs, in its own pixels.
    pub fn screenshot_of(&self, output: &str) -> Screenshot {
        self.tool("grim", &["-t", "ppm", "-o", output, "output.ppm"]);
        self.read_picture("output.ppm")
    }

    pub fn read_picture(&self, file: &str) -> Screenshot {
        Screenshot(
            self.command("convert").args([file, "-depth", "8", "rgb:-"]).output().unwrap().stdout,
        )
    }

    /// What `render` paints of the active site at noon.
    pub fn render(&self, size: &str) -> Screenshot {
        let place = self.settings()["preferences"]["place"].take();
        let east: i64 = place.as_str().unwrap().split_once(',').unwrap().1.parse().unwrap();
        let day = (chrono::Utc::now() + chrono::TimeDelta::hours(east / 15)).date_naive();
        let line =
            format!("render --hour 12 --season summer --now {day} --size {size} -o render.png");
        self.cli(&Vec::from_iter(line.split(' '))).succeeds();
        self.read_picture("render.png")
    }
}
