//! A cover for each of a site's latest posts.

use std::collections::HashSet;

use scenes::{Posts, Subject};

/// In characters, which keeps a name within any file system's limit.
const MAX_NAME_LENGTH: usize = 50;

/// Each post by itself, with a file's name for it that lacks only the extension.
pub fn covers_of(site: &Subject) -> impl Iterator<Item = (String, Subject)> {
    let mut taken = HashSet::new();
    // Oldest first, so that a new post with an old title does not take the old one's file.
    site.posts.list.iter().rev().map(move |post| {
        let posts = Posts { list: vec![post.clone()], byline: site.posts.byline.clone() };
        (file_stem(&post.title, &mut taken), Subject { posts, ..site.clone() })
    })
}

/// Letters and digits of any script, joined by hyphens, so that no title can name another folder.
fn file_stem(title: &str, taken: &mut HashSet<String>) -> String {
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").to_lowercase().chars().take(MAX_NAME_LENGTH).collect();
    // The prefix also keeps clear of the names that Windows reserves, such as `con`.
    let stem =
        format!("cover-{}", if slug.is_empty() { "untitled" } else { slug.trim_end_matches('-') });
    let mut names =
        (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}-{number}") });
    names.find(|name| taken.insert(name.clone())).expect("the numbers never run out")
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_title_gets_a_safe_name_of_its_own() {
        let mut taken = Default::default();
        let names = ["../../Etc/Passwd", "森の家", "", "🌳", "Con"]
            .map(|title| super::file_stem(title, &mut taken));
        assert_eq!(
            names,
            ["cover-etc-passwd", "cover-森の家", "cover-untitled", "cover-untitled-2", "cover-con"]
        );
    }
}
