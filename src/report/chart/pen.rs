//! How text looks, how wide it is in the built-in font, and where it breaks.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef};
use plotters::style::RGBColor;

use super::look::{FAINT_INK, INK};

/// The built-in font, and stand-ins of about its width.
pub const FONT: &str = "DejaVu Sans, Verdana, sans-serif";

static FONTS: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the built-in font is valid"))
});

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
    /// Centred, and reading upwards.
    Upright,
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub size: f64,
    pub colour: RGBColor,
    pub is_bold: bool,
    pub anchor: Anchor,
}

impl Pen {
    pub const PLAIN: Self = Self {
        size: 13.0,
        colour: INK,
        is_bold: false,
        anchor: Anchor::Start,
    };
    pub const FAINT: Self = Self {
        size: 11.5,
        colour: FAINT_INK,
        ..Self::PLAIN
    };
    pub const BOLD: Self = Self {
        is_bold: true,
        ..Self::PLAIN
    };

    pub const fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    pub const fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    pub fn line_height(self) -> f64 {
        1.3 * self.size
    }

    pub fn width_of(self, text: &str) -> f64 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }

    /// A browser takes a letter that the font lacks from another one, where it may be a square.
    fn advance(self, letter: char) -> f64 {
        let font = &FONTS[usize::from(self.is_bold)];
        let glyph = font.glyph_id(letter);
        match font.units_per_em() {
            Some(em) if glyph.0 != 0 => self.size * f64::from(font.h_advance_unscaled(glyph) / em),
            _ => self.size,
        }
    }

    /// The text in lines that are no wider than `room`. A long word breaks at its punctuation, or
    /// else anywhere.
    pub fn wrap(self, text: &str, room: f64) -> Vec<String> {
        let mut lines = Vec::new();
        let mut rest = text;
        while let Some(overflow) = self.overflow(rest, room) {
            let fitting = &rest[..overflow];
            let after = |marks: &[char]| fitting.rfind(marks).map(|place| place + 1);
            let end = match rest[overflow..].starts_with(' ') {
                true => overflow,
                false => after(&[' '])
                    .or(after(&['-', '/', '_', ':']))
                    .unwrap_or(overflow),
            };
            lines.push(rest[..end].trim_end().into());
            rest = rest[end..].trim_start();
        }
        lines.extend((!rest.is_empty()).then(|| rest.into()));
        lines
    }

    /// Where the first letter starts that does not fit. The very first always does.
    fn overflow(self, text: &str, room: f64) -> Option<usize> {
        let mut width = 0.0;
        let mut letters = text.char_indices();
        let too_far = letters.find(|&(place, letter)| {
            width += self.advance(letter);
            place > 0 && width > room
        });
        too_far.map(|(place, _)| place)
    }
}

/// Whether a PNG can show the letter. Its text runs from left to right, and no letters join.
pub fn can_draw(letter: char) -> bool {
    let runs_leftwards =
        matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
    !runs_leftwards && FONTS.iter().all(|font| font.glyph_id(letter).0 != 0)
}
