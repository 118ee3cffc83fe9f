//! What a reader sees of a post, for cover trees.

use growth::Post;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};
use serde_json::Value;

use crate::fields::cut_short;

pub(crate) fn post(json: &Value) -> Post {
    let prose = |key: &str| {
        Prose::of(json[key]["rendered"].as_str().or(json[key].as_str()).unwrap_or_default())
    };
    // A protected post's content is withheld, which does not make it short.
    let content = Some(prose("content")).filter(|_| json["content"]["protected"] != true);
    let title = prose("title");
    Post {
        title: cut_short(&title.words().take(1000).collect::<Vec<_>>().join(" ")),
        words: content.as_ref().map(|content| content.words().count() as u32),
        sections: content.map(|content| content.headings),
        tags: json["tags"].as_array().map(|tags| tags.len() as u32),
    }
}

#[derive(Default)]
struct Prose {
    text: String,
    headings: u32,
    is_in_code: bool,
}

impl Prose {
    fn of(html: &str) -> Self {
        let mut prose = Self::default();
        let emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| {
            match event {
                CallbackEvent::String { value } if !prose.is_in_code => {
                    prose.text += &String::from_utf8_lossy(value);
                }
                CallbackEvent::OpenStartTag { name } => prose.meet_tag(name, true),
                CallbackEvent::EndTag { name } => prose.meet_tag(name, false),
                _ => {}
            }
            None::<()>
        });
        Tokenizer::new_with_emitter(html, emitter).for_each(drop);
        prose
    }

    fn meet_tag(&mut self, name: &[u8], opens: bool) {
        match name {
            b"script" | b"style" => self.is_in_code = opens,
            [b'h', b'1'..=b'6'] => {
                self.headings += u32::from(opens);
                self.text.push(' ');
            }
            b"br" | b"p" | b"div" | b"li" | b"td" | b"th" | b"figcaption" => self.text.push(' '),
            _ => {}
        }
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split_ascii_whitespace()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn markup_is_read_as_a_reader_sees_it() {
        let content =
            "<h2>One two</h2><p>thr<b>ee</b></p><p>four</p><style>p { x: y }</style><h3>five</h3>";
        let read = post(&json!({
            "title": { "rendered": " An <em>odd</em><br>5 &lt; 7 &#8364;<script>x()</script>" },
            "content": { "rendered": content }, "tags": [4, 9],
        }));
        assert_eq!(
            read,
            Post {
                title: "An odd 5 < 7 €".into(),
                words: Some(5),
                sections: Some(2),
                tags: Some(2)
            }
        );
    }

    #[test]
    fn what_a_site_withholds_is_unknown_not_zero() {
        assert_eq!(
            post(
                &json!({ "title": null, "content": { "rendered": "", "protected": true }, "tags": false })
            ),
            Post::default()
        );
    }
}
