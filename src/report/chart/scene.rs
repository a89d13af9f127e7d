//! A chart as plain shapes, in pixels from the top left.

use std::fmt::Write;

use plotters::style::RGBColor;

use super::look::{Look, Point};
use super::pen::{Pen, can_draw};
use crate::model::text::printable;

/// A file has whole coordinates, and twice as many as a scene, which makes its lines smooth.
pub const SCALE: f64 = 2.0;
const MAX_PARAGRAPH_LINES: usize = 14;
const MAX_NAME_LINES: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Wide,
    /// For a phone.
    Narrow,
    /// Wide, and with no other letters than those of the built-in font.
    Bitmap,
}

impl Form {
    pub fn pick<T>(self, wide: T, narrow: T) -> T {
        if self == Self::Narrow { narrow } else { wide }
    }
}

/// What a group of shapes is to a page's script.
pub enum Role {
    Line,
    Interval,
    Legend,
    /// A point that can be read, with its figures.
    Mark(Point, String),
}

pub enum Shape {
    /// With its width.
    Line(Vec<Point>, RGBColor, f64),
    /// With its opacity.
    Area(Vec<Point>, RGBColor, f64),
    /// The point is the vertical middle of the text.
    Text(Point, String, Pen),
    /// Shapes that belong to one solution.
    Group(Look, Role, Vec<Shape>),
}

/// The length of a dash, and of the gap after it.
#[derive(Clone, Copy)]
pub struct Dash(pub f64, pub f64);

pub struct Scene {
    pub form: Form,
    pub title: String,
    pub width: f64,
    /// It grows as shapes are added at the bottom.
    pub height: f64,
    pub shapes: Vec<Shape>,
}

impl Scene {
    /// The title is for screen readers, and is not drawn.
    pub fn new(title: &str, form: Form) -> Self {
        Self {
            form,
            title: printable(title),
            width: form.pick(960.0, 400.0),
            height: 12.0,
            shapes: Vec::new(),
        }
    }

    /// In a file's coordinates.
    pub fn size(&self) -> (u32, u32) {
        ((self.width * SCALE) as u32, (self.height * SCALE) as u32)
    }

    pub fn margin(&self) -> f64 {
        self.form.pick(20.0, 2.0)
    }

    /// Adds text at the bottom, broken into lines.
    pub fn paragraph(&mut self, text: &str, pen: Pen) {
        let mut lines = self.lines_of(text, pen, self.width - 2.0 * self.margin());
        if lines.len() > MAX_PARAGRAPH_LINES {
            lines.truncate(MAX_PARAGRAPH_LINES - 1);
            lines.push("…".into());
        }
        let at = (self.margin(), self.height + 0.7 * pen.size);
        self.height += self.text_lines(at, &lines, pen) + 2.0;
    }

    pub fn lines_of(&self, text: &str, pen: Pen, room: f64) -> Vec<String> {
        pen.wrap(&self.lettered(text), room)
    }

    /// A solution's name in lines. One that is too long loses its middle, and gets a number that
    /// no other has.
    pub fn lines_of_name(&self, name: &str, look: Look, room: f64) -> Vec<String> {
        let mut lines = self.lines_of(name, Pen::PLAIN, room);
        if lines.len() > MAX_NAME_LINES {
            let gap = format!("… (no. {}) …", look.0 + 1);
            lines.splice(1..lines.len() - 2, [gap]);
        }
        lines
    }

    /// The text as this form can show it.
    fn lettered(&self, text: &str) -> String {
        let mut shown = String::new();
        for letter in printable(text).chars() {
            if self.form != Form::Bitmap || can_draw(letter) {
                shown.push(letter);
            } else {
                let _ = write!(shown, "‹{:04X}›", u32::from(letter));
            }
        }
        shown
    }

    pub fn text(&mut self, at: Point, text: &str, pen: Pen) {
        let text = self.lettered(text);
        self.shapes.push(Shape::Text(at, text, pen));
    }

    /// Writes lines from `at` downwards, and returns their height.
    pub fn text_lines(&mut self, (x, y): Point, lines: &[String], pen: Pen) -> f64 {
        for (row, line) in lines.iter().enumerate() {
            self.text((x, y + row as f64 * pen.line_height()), line, pen);
        }
        lines.len() as f64 * pen.line_height()
    }

    /// Makes what `draw` adds one group.
    pub fn group(&mut self, look: Look, role: Role, draw: impl FnOnce(&mut Self)) {
        let start = self.shapes.len();
        draw(self);
        let shapes = self.shapes.split_off(start);
        self.shapes.push(Shape::Group(look, role, shapes));
    }

    pub fn line(&mut self, points: Vec<Point>, colour: RGBColor, width: f64) {
        self.shapes.push(Shape::Line(points, colour, width));
    }

    /// The pattern runs on from one segment of the path to the next.
    pub fn dashes(&mut self, path: &[Point], Dash(on, off): Dash, colour: RGBColor) {
        let mut start = 0.0;
        for ends in path.windows(2) {
            let (from, to) = (ends[0], ends[1]);
            let length = (to.0 - from.0).hypot(to.1 - from.1);
            while start < length {
                let covered = [start.max(0.0), (start + on).min(length)];
                if covered[0] < covered[1] {
                    let dash = covered.map(|distance| between(from, to, distance / length));
                    self.line(dash.to_vec(), colour, 1.5);
                }
                if start + on > length {
                    break;
                }
                start += on + off;
            }
            start -= length;
        }
    }

    pub fn area(&mut self, points: Vec<Point>, colour: RGBColor, opacity: f64) {
        self.shapes.push(Shape::Area(points, colour, opacity));
    }

    pub fn rectangle(&mut self, (left, top): Point, (right, bottom): Point, colour: RGBColor) {
        let corners = vec![(left, top), (right, top), (right, bottom), (left, bottom)];
        self.area(corners, colour, 1.0);
    }

    pub fn marker(&mut self, look: Look, at: Point) {
        for (outline, colour) in look.marker(at) {
            self.area(outline, colour, 1.0);
        }
    }
}

/// The point in a file's coordinates.
pub fn pixel(&(x, y): &Point) -> (i32, i32) {
    ((x * SCALE).round() as i32, (y * SCALE).round() as i32)
}

/// The point that is `share` of the way from `from` to `to`.
pub fn between(from: Point, to: Point, share: f64) -> Point {
    (
        from.0 + share * (to.0 - from.0),
        from.1 + share * (to.1 - from.1),
    )
}
