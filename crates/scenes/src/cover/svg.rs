//! A cover as SVG. Its colours are CSS variables, so a page can change its theme.

use growth::{Blossom, Line};
use paint::Rgb;
use raster::{Face, Typesetter};

use super::layout::{BLOSSOM_RIM, Layout, Text};
use crate::{Options, Size, Subject};

/// The cover of the first post that the scene would show.
pub fn cover_svg(subject: &Subject, options: &Options, size: Size) -> String {
    let posts = options.cover.posts(subject);
    let layout = Layout::new(
        &posts.list[0],
        &posts.byline,
        options,
        size.pixels(),
        &mut Typesetter::default(),
    );
    let (size, colors) = (layout.size, &layout.colors);
    let line = |line: &Line| {
        let (from, to, width) =
            (layout.place(line.from), layout.place(line.to), line.width as f32 * layout.scale);
        format!(
            r#"<line x1="{:.1}" y1="{:.1}" x2="{:.1}" y2="{:.1}" stroke-width="{width:.2}"/>"#,
            from.x, from.y, to.x, to.y
        )
    };
    let accent = paint(&[("fill", "accent", colors.accent)]);
    let blossom = |blossom: &Blossom| {
        let (at, radius) = (layout.place(blossom.at), blossom.radius as f32 * layout.scale);
        format!(
            r#"<circle cx="{:.1}" cy="{:.1}" r="{radius:.1}"{}/>"#,
            at.x,
            at.y,
            if blossom.is_accent { &accent } else { "" }
        )
    };
    let bloom = paint(&[("fill", "bloom", colors.bloom), ("stroke", "rim", colors.rim)]);
    let [stroke, fill] = ["stroke", "fill"].map(|property| paint(&[(property, "ink", colors.ink)]));
    [
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" role="img">"#, size.x, size.y),
        format!("<title>{}</title>", html_escape::encode_text(&layout.texts[0].lines.join(" "))),
        format!(r#"<rect width="100%" height="100%"{}/>"#, paint(&[("fill", "paper", colors.paper)])),
        glow(&layout),
        format!(r#"<g{stroke} stroke-linecap="round">{}</g>"#, layout.cover.lines.iter().map(line).collect::<String>()),
        format!(r#"<g{bloom} stroke-width="{:.2}">{}</g>"#, BLOSSOM_RIM * layout.scale, layout.cover.blossoms.iter().map(blossom).collect::<String>()),
        format!(r#"<g{fill}>{}</g>"#, layout.texts.iter().map(text).collect::<String>()),
        "</svg>\n".to_owned(),
    ]
    .join("\n")
}

/// Attributes that give each property a CSS variable, which falls back on the theme's colour. The
/// plain attribute is for the many programs that know no variables.
fn paint(slots: &[(&str, &str, Rgb)]) -> String {
    let (mut attributes, mut style) = (String::new(), String::new());
    for (property, name, color) in slots {
        let [r, g, b] = color.bytes();
        let hex = format!("#{r:02x}{g:02x}{b:02x}");
        attributes += &format!(r#" {property}="{hex}""#);
        style += &format!("{property}:var(--cover-{name}, {hex});");
    }
    format!(r#"{attributes} style="{style}""#)
}

/// Each cell of the dither pattern is a disc of its own size, filled with that cell alone.
fn glow(layout: &Layout) -> String {
    let (cell, centre) = (layout.cell(), layout.glow_centre);
    let mut svg = String::new();
    for ((tone, name), color) in [(0.0, "glow"), (1.0, "glow-heart")]
        .into_iter()
        .zip(layout.colors.glow.into_iter().flatten())
    {
        for (place, reach) in layout.glow_reaches(tone).into_iter().enumerate() {
            let [x, y] = [place % 4, place / 4].map(|cells| cells as f32 * cell);
            let id = format!("cover-{name}-{cell}-{place}");
            svg += &format!(
                r#"<pattern id="{id}" width="{0}" height="{0}" patternUnits="userSpaceOnUse">"#,
                4.0 * cell
            );
            svg += &format!(
                r#"<rect x="{x}" y="{y}" width="{cell}" height="{cell}"{}/></pattern>"#,
                paint(&[("fill", name, color)])
            );

            svg += &format!(
                r#"<circle cx="{:.0}" cy="{:.0}" r="{reach:.0}" fill="url(#{id})"/>"#,
                centre.x, centre.y
            );
        }
    }
    svg
}

fn text(Text { lines, style, corner, opacity, .. }: &Text) -> String {
    let (x, anchor) = if style.is_centred {
        (corner.x + style.measure / 2.0, "middle")
    } else {
        (corner.x, "start")
    };
    let generic = if style.face == Face::Serif { "serif" } else { "sans-serif" };
    let font = format!(
        r#"font-family="{}, {generic}" font-size="{:.1}""#,
        style.face.families().join(", "),
        style.size
    );
    let line = |(index, line): (usize, &String)| {
        let baseline = corner.y + index as f32 * style.line_height() + style.size;
        format!(
            r#"<text x="{x:.0}" y="{baseline:.0}" text-anchor="{anchor}" {font} opacity="{opacity}" style="unicode-bidi:plaintext">{}</text>"#,
            html_escape::encode_text(line)
        )
    };
    lines.iter().enumerate().map(line).collect()
}
