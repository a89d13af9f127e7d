//! Numbers and users' text, as lines and messages show them.

use std::fmt::Display;
use std::io::{self, Write};

use itertools::Itertools;

/// The most characters of a user's text that a message repeats.
const QUOTE_LIMIT: usize = 60;

/// Writes the numbers as one line.
pub fn write_line<T: Display>(
    out: &mut dyn Write,
    numbers: impl IntoIterator<Item = T>,
) -> io::Result<()> {
    let mut separator = "";
    for number in numbers {
        write!(out, "{separator}{number}")?;
        separator = " ";
    }
    writeln!(out)
}

/// A whole number that is not negative.
pub trait Count: Display {}
impl Count for u64 {}
impl Count for usize {}

/// `1234567` as `1,234,567`.
pub fn grouped<T: Count>(number: T) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 run`, `2,000 runs`.
pub fn counted(count: impl Count, noun: &str) -> String {
    match (grouped(count).as_str(), noun.strip_suffix('y')) {
        ("1", _) => format!("1 {noun}"),
        (count, Some(stem)) => format!("{count} {stem}ies"),
        (count, None) => format!("{count} {noun}s"),
    }
}

/// `a, b and c`.
pub fn listed(names: &[impl AsRef<str>]) -> String {
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// [`listed`], but a long list ends with `and 12 more`.
pub fn listed_briefly(names: &[impl AsRef<str>]) -> String {
    const MAX_NAMES: usize = 10;
    if names.len() <= MAX_NAMES + 1 {
        return listed(names);
    }
    let rest = grouped(names.len() - MAX_NAMES);
    let first: Vec<&str> = names[..MAX_NAMES].iter().map(AsRef::as_ref).collect();
    format!("{} and {rest} more", first.join(", "))
}

/// The text with escapes for whatever a terminal would obey or hide, and for bytes that are not UTF-8.
pub fn printable(text: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in text.as_ref().utf8_chunks() {
        for letter in chunk.valid().chars() {
            match letter {
                '\0'..='\x1f' | '\x7f' => {
                    shown.extend((letter as u8).escape_ascii().map(char::from))
                }
                '\u{80}'..='\u{9f}'
                | '\u{200b}'..='\u{200f}'
                | '\u{2028}'..='\u{202e}'
                | '\u{2066}'..='\u{2069}'
                | '\u{feff}'
                | '\u{fffe}'
                | '\u{ffff}' => shown.extend(letter.escape_unicode()),
                _ => shown.push(letter),
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    shown
}

/// The start of the text, [`printable`].
pub fn shortened(text: impl AsRef<[u8]>) -> String {
    let text = text.as_ref();
    // No character takes more than four bytes, so this much always reaches the limit.
    let mut shown = printable(&text[..text.len().min(4 * QUOTE_LIMIT + 4)]);
    if let Some((end, _)) = shown.char_indices().nth(QUOTE_LIMIT) {
        shown.replace_range(end.., "…");
    }
    shown
}

/// The text [`shortened`], in quotes.
pub fn quoted(text: impl AsRef<[u8]>) -> String {
    format!("`{}`", shortened(text))
}

/// A command as a shell takes it. Whatever the words hold, it is one line that runs nothing else.
pub fn shell_command<T: AsRef<str>>(words: impl IntoIterator<Item = T>) -> String {
    let quote = |word: T| {
        let word = word.as_ref().to_string();
        if printable(&word) != word {
            // Every shell's printf knows octal escapes, where not every one knows `$'…'`.
            let bytes = word.bytes().map(|byte| match byte.is_ascii_alphanumeric() {
                true => char::from(byte).to_string(),
                false => format!("\\{byte:03o}"),
            });
            return format!("\"$(printf '{}')\"", bytes.collect::<String>());
        }
        let is_plain = |own: char| own.is_ascii_alphanumeric() || "-_./=,%:+".contains(own);
        match !word.is_empty() && word.chars().all(is_plain) {
            true => word,
            false => format!("'{}'", word.replace('\'', r"'\''")),
        }
    };
    words.into_iter().map(quote).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped() {
        assert_eq!(
            [0_u64, 999, 1000, 1_234_567].map(grouped),
            ["0", "999", "1,000", "1,234,567"]
        );
        assert_eq!(counted(2000_u64, "query"), "2,000 queries");
    }

    #[test]
    fn a_quote_is_short_and_harmless() {
        assert_eq!(quoted(b"a\x1b[2J\0\xff\xc3\xa9"), r"`a\x1b[2J\x00\xffé`");
        assert_eq!(quoted("é".repeat(1000)), format!("`{}…`", "é".repeat(60)));
    }
}
