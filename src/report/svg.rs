//! A page of SVG.

pub type Point = (f64, f64);

pub const INK: &str = "#222222";

pub struct Svg {
    size: Point,
    body: String,
}

pub fn escaped(text: &str) -> String {
    let printable: String =
        text.chars().filter(|&c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}')).collect();
    printable.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Roughly, since the font is the viewer's.
pub fn text_width(text: &str, size: f64) -> f64 {
    text.chars().count() as f64 * size * 0.58
}

impl Svg {
    pub fn new(size: Point) -> Self {
        Self { size, body: String::new() }
    }

    pub fn add(&mut self, element: impl AsRef<str>) {
        self.body += element.as_ref();
        self.body.push('\n');
    }

    pub fn line(&mut self, points: &[Point], style: &str) {
        let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.add(format!(r#"<polyline points="{}" fill="none" {style}/>"#, points.join(" ")));
    }

    pub fn rectangle(&mut self, (x, y): Point, (width, height): Point, fill: &str, stroke: &str) {
        self.add(format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{fill}" stroke="{stroke}"/>"#
        ));
    }

    /// `anchor` is `start`, `middle` or `end`. The text is centred on `y`.
    pub fn text(&mut self, (x, y): Point, size: f64, anchor: &str, text: &str) {
        let y = y + 0.35 * size;
        self.add(format!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" text-anchor="{anchor}">{}</text>"#,
            escaped(text)
        ));
    }

    pub fn finish(self, title: &str) -> String {
        let (width, height) = (self.size.0.ceil(), self.size.1.ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"Helvetica, Arial, sans-serif\" fill=\"{INK}\">\n<title>{}</title>\n\
             <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}</svg>\n",
            escaped(title),
            self.body
        )
    }
}
