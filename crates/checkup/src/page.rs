//! The facts of a home page's HTML. They come from its structure, so that a post that quotes an error
//! or a tag changes none of them.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

/// More than any error or parking page has.
const MAX_TEXT_BYTES: usize = 2000;
const MAX_STRAY_BYTES: usize = 200_000;

/// What stands in these is somebody's writing.
const PROSE: [&str; 16] = [
    "pre",
    "code",
    "blockquote",
    "q",
    "kbd",
    "samp",
    "textarea",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "a",
    "figcaption",
    "em",
];
/// These hold writing too, but need no end tag.
const LOOSE_PROSE: [&str; 2] = ["p", "li"];
const UNSEEN: [&str; 5] = ["script", "style", "template", "noscript", "svg"];
const MEDIA: [&str; 9] =
    ["img", "script", "iframe", "frame", "video", "audio", "source", "embed", "object"];

#[derive(Debug, Default)]
pub(crate) struct Page {
    pub title: String,
    /// That of the first `h1`.
    pub heading: String,
    /// The start of what a reader sees.
    pub text: String,
    /// What stands outside any prose, where PHP prints its warnings.
    pub stray_text: String,
    pub has_description: bool,
    /// The content of each robots tag.
    pub robots: Vec<String>,
    /// Whether it names WordPress's API, its files or its version.
    pub is_by_wordpress: bool,
    /// Whether it has the markup of `wp_die`.
    pub is_error_page: bool,
    pub is_installer: bool,
    pub has_articles: bool,
    pub has_media: bool,
    pub loads_over_http: bool,
    pub has_head_or_body: bool,
    /// Whether it writes the end tags that HTML lets it leave out.
    closes_head: bool,
    has_body: bool,
    is_closed: bool,
}

#[derive(Default)]
struct Reader {
    page: Page,
    tag: String,
    /// Which of the `values` is being read.
    attribute: Option<usize>,
    /// Of the open tag: `name`, `content`, `rel`, `href`, `src`, `id`, `class` and `action`.
    values: [String; 8],
    prose_depth: usize,
    is_in_paragraph: bool,
    unseen_depth: usize,
    article_depth: usize,
    is_in_title: bool,
    headings: usize,
    is_in_first_heading: bool,
}

const ATTRIBUTES: [&str; 8] = ["name", "content", "rel", "href", "src", "id", "class", "action"];

impl Page {
    pub fn read(html: &str) -> Self {
        let mut reader = Reader::default();
        let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| {
            reader.take(event);
            None::<()>
        });
        emitter.naively_switch_states(true);
        Tokenizer::new_with_emitter(html, emitter).for_each(drop);
        let mut page = reader.page;
        for text in [&mut page.title, &mut page.heading, &mut page.text] {
            *text = text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        }
        page
    }

    /// Whether its body never ends, as after a fatal error in the middle of a theme.
    pub fn is_unfinished(&self) -> bool {
        self.closes_head && self.has_body && !self.is_closed
    }
}

impl Reader {
    fn take(&mut self, event: CallbackEvent<'_>) {
        // A page has thousands of tags, so the strings are reused. Their names come in lower case.
        match event {
            CallbackEvent::OpenStartTag { name } => {
                self.tag.clear();
                self.tag += &String::from_utf8_lossy(name);
                self.values.iter_mut().for_each(String::clear);
            }
            CallbackEvent::AttributeName { name } => {
                self.attribute = ATTRIBUTES.iter().position(|it| it.as_bytes() == name);
            }
            CallbackEvent::AttributeValue { value } => {
                if let Some(own) = self.attribute.map(|index| &mut self.values[index]) {
                    own.clear();
                    *own += &String::from_utf8_lossy(value.trim_ascii());
                    own.make_ascii_lowercase();
                }
            }
            CallbackEvent::CloseStartTag { self_closing } => self.open(self_closing),
            CallbackEvent::EndTag { name } => self.close(&String::from_utf8_lossy(name)),
            CallbackEvent::String { value } if self.unseen_depth == 0 => {
                self.write(&String::from_utf8_lossy(value))
            }
            _ => {}
        }
    }

    fn open(&mut self, is_self_closing: bool) {
        let (tag, page) = (self.tag.as_str(), &mut self.page);
        let [name, content, rel, href, src, id, class, action] = &self.values;
        let has_class = |wanted| class.split_whitespace().any(|it| it == wanted);
        let is_quoted = self.prose_depth + self.article_depth > 0;

        page.is_by_wordpress |= rel == "https://api.w.org/"
            || (name == "generator" && content.starts_with("wordpress"))
            || (tag != "a"
                && [href, src]
                    .iter()
                    .any(|it| it.contains("/wp-content/") || it.contains("/wp-includes/")));
        page.is_error_page |=
            !is_quoted && ((tag == "body" && id == "error-page") || has_class("wp-die-message"));
        page.is_installer |=
            !is_quoted && tag == "form" && id == "setup" && action.contains("step=");
        page.has_media |= MEDIA.contains(&tag) || matches!(tag, "svg" | "canvas" | "form");
        let loaded = if tag == "link" && rel.contains("stylesheet") { href } else { src };
        page.loads_over_http |=
            (tag == "link" || MEDIA.contains(&tag)) && loaded.starts_with("http://");
        match tag {
            "meta" if name == "description" => page.has_description |= !content.is_empty(),
            "meta" if name == "robots" && !is_quoted && page.robots.len() < 10 => {
                page.robots.push(content.clone())
            }
            "title" => self.is_in_title = self.unseen_depth == 0 && page.title.is_empty(),
            "head" => page.has_head_or_body = true,
            "body" => {
                page.has_head_or_body = true;
                page.has_body = true;
            }
            "article" => {
                page.has_articles = true;
                self.article_depth += 1;
            }
            "h1" => {
                self.headings += 1;
                self.is_in_first_heading = self.headings == 1;
            }
            "div" | "footer" | "section" => self.is_in_paragraph = false,
            _ => {}
        }
        self.is_in_paragraph |= LOOSE_PROSE.contains(&tag);
        self.prose_depth += usize::from(PROSE.contains(&tag));
        self.unseen_depth +=
            usize::from(UNSEEN.contains(&tag) && !(is_self_closing && tag == "svg"));
        if !matches!(tag, "b" | "i" | "span" | "strong") {
            self.write(" ");
        }
    }

    fn close(&mut self, tag: &str) {
        match tag {
            "title" => self.is_in_title = false,
            "h1" => self.is_in_first_heading = false,
            "head" => self.page.closes_head = true,
            "body" | "html" => self.page.is_closed = true,
            "article" => self.article_depth = self.article_depth.saturating_sub(1),
            _ => {}
        }
        self.is_in_paragraph &= !LOOSE_PROSE.contains(&tag);
        self.prose_depth = self.prose_depth.saturating_sub(usize::from(PROSE.contains(&tag)));
        self.unseen_depth = self.unseen_depth.saturating_sub(usize::from(UNSEEN.contains(&tag)));
    }

    fn write(&mut self, text: &str) {
        let append = |to: &mut String, most: usize| {
            // White space alone must not use up the room.
            let text = if text.trim().is_empty() {
                if to.ends_with(' ') { "" } else { " " }
            } else {
                text
            };
            to.push_str(&text[..text.floor_char_boundary(most.saturating_sub(to.len()))]);
        };
        if self.is_in_title {
            return append(&mut self.page.title, MAX_TEXT_BYTES);
        }
        append(&mut self.page.text, MAX_TEXT_BYTES);
        if self.is_in_first_heading {
            append(&mut self.page.heading, MAX_TEXT_BYTES);
        }
        if self.prose_depth + self.article_depth == 0 && !self.is_in_paragraph {
            append(&mut self.page.stray_text, MAX_STRAY_BYTES);
        }
    }
}
