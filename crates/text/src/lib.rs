//! Text that others wrote, made safe to show in a terminal, a menu or a picture.

const MAX_CHARACTERS: usize = 200;

/// Whether a character could steer a terminal, or turn around the text that follows it.
pub fn is_steering(character: char) -> bool {
    character.is_control() || is_bidi_control(character)
}

/// These reorder the text that follows them, even beyond the name that holds them.
pub fn is_bidi_control(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A short line of single spaces, with no steering character.
pub fn one_line(text: &str) -> String {
    let words = text.split(|it: char| it.is_whitespace() || it.is_control());
    let visible = words.map(|word| word.chars().filter(|&it| !is_bidi_control(it)));
    let spaced =
        visible.filter(|word| word.clone().next().is_some()).flat_map(|word| word.chain([' ']));
    spaced.take(MAX_CHARACTERS).collect::<String>().trim_end().into()
}

#[test]
fn a_line_is_short_and_steers_nothing() {
    assert_eq!(one_line(" a\u{1b}[2J\r\nb\u{9b}c\u{202e}gnp.d\u{2066}"), "a [2J b cgnp.d");
    assert_eq!(one_line(&"é".repeat(5000)).chars().count(), MAX_CHARACTERS);
    assert_eq!(one_line("می\u{200c}خواهم 👩\u{200d}🌾"), "می\u{200c}خواهم 👩\u{200d}🌾");
}
