//! Draws a scene with plotters, as a PNG.

use std::io::{self, Write};
use std::sync::Once;

use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::register_font;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::pen::{Anchor, FONT, Pen};
use super::scene::{SCALE, Scene, Shape, pixel};

/// plotters takes a font's size from its descent to its ascent, which in ours is this many em.
const EM_PER_SIZE: f64 = 1.164;
/// plotters sets centred text this many em too high.
const TEXT_RISE: f64 = 0.24;

impl Scene {
    pub fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        register_fonts();
        let (width, height) = self.size();
        let mut pixels = vec![u8::MAX; 3 * width as usize * height as usize];
        let mut bitmap = BitMapBackend::with_buffer(&mut pixels, (width, height));
        for shape in &self.shapes {
            draw(shape, &mut bitmap);
        }
        drop(bitmap);

        let mut png = png::Encoder::new(out, width, height);
        png.set_color(png::ColorType::Rgb);
        png.set_compression(png::Compression::Balanced);
        let mut png = png.write_header()?;
        png.write_image_data(&pixels)?;
        Ok(png.finish()?)
    }
}

fn register_fonts() {
    static FONTS: Once = Once::new();
    FONTS.call_once(|| {
        let regular = register_font(FONT, FontStyle::Normal, dejavu::sans::regular());
        let bold = register_font(FONT, FontStyle::Bold, dejavu::sans::bold());
        assert!(regular.and(bold).is_ok(), "the built-in font is valid");
    });
}

fn draw(shape: &Shape, bitmap: &mut BitMapBackend<'_>) {
    let drawn = match shape {
        Shape::Line(points, colour, width) => {
            let style = colour.stroke_width((width * SCALE) as u32);
            bitmap.draw_path(points.iter().map(pixel).dedup(), &style)
        }
        Shape::Area(points, colour, opacity) => {
            bitmap.fill_polygon(points.iter().map(pixel), &colour.mix(*opacity).filled())
        }
        Shape::Text((x, y), text, pen) => {
            bitmap.draw_text(text, &style_of(pen), pixel(&(*x, y + TEXT_RISE * pen.size)))
        }
        Shape::Group(.., shapes) => return shapes.iter().for_each(|shape| draw(shape, bitmap)),
    };
    drawn.expect("drawing in memory cannot fail");
}

fn style_of(pen: &Pen) -> TextStyle<'static> {
    let (across, turn) = match pen.anchor {
        Anchor::Start => (HPos::Left, FontTransform::None),
        Anchor::Middle => (HPos::Center, FontTransform::None),
        Anchor::End => (HPos::Right, FontTransform::None),
        Anchor::Upright => (HPos::Center, FontTransform::Rotate270),
    };
    let weight = match pen.is_bold {
        true => FontStyle::Bold,
        false => FontStyle::Normal,
    };
    let size = pen.size * SCALE * EM_PER_SIZE;
    let font = FontDesc::new(FontFamily::Name(FONT), size, weight).transform(turn);
    font.color(&pen.colour).pos(Pos::new(across, VPos::Center))
}
