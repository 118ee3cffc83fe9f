//! The spelling by which names are compared.

/// Small Latin letters and digits alone, so that case, accents, spaces and script do not matter.
pub(crate) fn key(name: &str) -> String {
    let latin = name.chars().filter_map(deunicode::deunicode_char).flat_map(str::chars);
    latin.filter(char::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase()).collect()
}
