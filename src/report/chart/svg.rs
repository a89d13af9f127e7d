//! A scene as SVG. plotters' own cannot group shapes, which a page needs to hide a curve and to read a point.

use itertools::Itertools;
use maud::{Markup, html};

use super::look::{PAPER, Point, hex};
use super::pen::{Anchor, FONT, Pen};
use super::scene::{Role, SCALE, Scene, Shape, pixel};

impl Scene {
    pub fn to_svg(&self) -> String {
        let (width, height) = self.size();
        let shown = |length: u32| (f64::from(length) / SCALE).round();
        let picture = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(shown(width)) height=(shown(height))
                viewBox={ "0 0 " (width) " " (height) } font-family=(FONT) stroke-linejoin="round" {
                title { (self.title) }
                rect width="100%" height="100%" fill=(hex(PAPER)) {}
                @for shape in &self.shapes { (element(shape)) "\n" }
            }
        };
        picture.into_string() + "\n"
    }
}

fn element(shape: &Shape) -> Markup {
    match shape {
        Shape::Line(points, colour, width) => html! {
            polyline points=(listed(points)) fill="none" stroke=(hex(*colour))
                stroke-width=((width * SCALE) as u32) {}
        },
        Shape::Area(points, colour, opacity) => html! {
            polygon points=(listed(points)) fill=(hex(*colour))
                opacity=[(*opacity < 1.0).then_some(opacity)] {}
        },
        Shape::Text(at, words, pen) => text(pixel(at), words, pen),
        Shape::Group(look, role, shapes) => {
            let (class, at) = match role {
                Role::Line => ("line", None),
                Role::Interval => ("interval", None),
                Role::Legend => ("legend", None),
                Role::Mark(at, _) => ("mark", Some(listed(&[*at]))),
            };
            html! {
                g class=(class) data-series=(look.0) data-at=[at] {
                    @if let Role::Mark(_, figures) = role { title { (figures) } }
                    @for shape in shapes { (element(shape)) "\n" }
                }
            }
        }
    }
}

fn text((x, y): (i32, i32), words: &str, pen: &Pen) -> Markup {
    let (anchor, turn) = match pen.anchor {
        Anchor::Start => (None, None),
        Anchor::Middle => (Some("middle"), None),
        Anchor::End => (Some("end"), None),
        Anchor::Upright => (Some("middle"), Some(format!("rotate(270 {x} {y})"))),
    };
    html! {
        text x=(x) y=(y) dy="0.35em" font-size=((pen.size * SCALE).round()) text-anchor=[anchor]
            font-weight=[pen.is_bold.then_some("bold")] transform=[turn] fill=(hex(pen.colour)) { (words) }
    }
}

fn listed(points: &[Point]) -> String {
    let pixels = points.iter().map(pixel).dedup();
    pixels.map(|(x, y)| format!("{x},{y}")).join(" ")
}
