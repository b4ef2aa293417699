use std::ops::Range;

use anyhow::Result;
use plotters::prelude::*;
use serde::Serialize;

/// Okabe and Ito's colours, which stay apart under colour blindness.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(213, 94, 0),
    RGBColor(86, 180, 233),
];
const GUIDE: RGBColor = RGBColor(120, 128, 138);
const GRID: RGBColor = RGBColor(234, 237, 241);
/// A curve is thinned to about this many points, more than the picture has pixels for.
const CURVE_POINTS: usize = 400;

/// How a series is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mark {
    /// A line through the points.
    Line,
    /// A dot at each point.
    Dots,
    /// Both.
    LineAndDots,
    /// A bar of this width from each point's x, and from zero to its y.
    Bars(f64),
    /// A dashed grey line, such as chance or a cut-off.
    Guide,
}

/// A plot with two axes.
#[derive(Debug, Clone)]
pub struct Chart {
    title: String,
    axes: [(String, Range<f64>); 2],
    /// Whether coordinates are base-10 logarithms, to be labelled with the values behind them.
    is_logarithmic: bool,
    series: Vec<Series>,
}

#[derive(Debug, Clone)]
struct Series {
    name: String,
    mark: Mark,
    points: Vec<(f64, f64)>,
}

#[derive(Debug, Clone, Serialize)]
pub(super) struct Figure {
    title: String,
    svg: String,
    legend: Vec<Key>,
}

#[derive(Debug, Clone, Serialize)]
struct Key {
    name: String,
    colour: String,
}

impl Chart {
    /// An empty chart. Each axis has a name and a range.
    pub fn new(title: impl Into<String>, x: (&str, Range<f64>), y: (&str, Range<f64>)) -> Self {
        let axes = [x, y].map(|(name, range)| (name.to_owned(), range));
        Self { title: title.into(), axes, is_logarithmic: false, series: Vec::new() }
    }

    /// An empty chart whose axes both run from 0 to 1.
    pub fn unit(title: impl Into<String>, x: &str, y: &str) -> Self {
        Self::new(title, (x, 0.0..1.0), (y, 0.0..1.0))
    }

    /// Says that the ranges and points are base-10 logarithms.
    pub fn logarithmic(self) -> Self {
        Self { is_logarithmic: true, ..self }
    }

    /// Adds a series. One without a name stays out of the legend.
    pub fn add(
        &mut self,
        name: impl Into<String>,
        mark: Mark,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) {
        let mut points: Vec<_> = points.into_iter().collect();
        if mark == Mark::Line {
            let (step, last) = (points.len().div_ceil(CURVE_POINTS).max(1), points.last().copied());
            points = points.into_iter().step_by(step).chain(last).collect();
        }
        self.series.push(Series { name: name.into(), mark, points });
    }

    pub(super) fn draw(&self) -> Result<Figure> {
        let (mut svg, mut legend) = (String::new(), Vec::new());
        {
            let [(x_name, x_range), (y_name, y_range)] = self.axes.clone();
            let area = SVGBackend::with_string(&mut svg, (440, 360)).into_drawing_area();
            let mut plot = ChartBuilder::on(&area)
                .margin(12)
                .x_label_area_size(44)
                .y_label_area_size(64)
                .build_cartesian_2d(x_range, y_range)?;
            let label = |value: &f64| match self.is_logarithmic {
                true if value.fract() == 0.0 => 10_f64.powf(*value).to_string(),
                true => String::new(),
                false => ((value * 100.0).round() / 100.0 + 0.0).to_string(),
            };
            let mut mesh = plot.configure_mesh();
            mesh.x_desc(x_name)
                .y_desc(y_name)
                .x_labels(6)
                .y_labels(6)
                .x_label_formatter(&label)
                .y_label_formatter(&label);
            mesh.max_light_lines(0)
                .bold_line_style(GRID)
                .axis_style(GUIDE)
                .label_style(("sans-serif", 18))
                .draw()?;

            let mut colours = COLOURS.into_iter().cycle();
            for Series { name, mark, points } in &self.series {
                let colour =
                    if *mark == Mark::Guide { GUIDE } else { colours.next().unwrap_or(GUIDE) };
                let points = points.iter().copied();
                if *mark == Mark::LineAndDots {
                    plot.draw_series(LineSeries::new(points.clone(), colour.stroke_width(2)))?;
                }
                match *mark {
                    Mark::Dots | Mark::LineAndDots => plot
                        .draw_series(points.map(|point| Circle::new(point, 3, colour.filled())))?,
                    Mark::Bars(width) => plot.draw_series(points.map(|(x, y)| {
                        Rectangle::new([(x, 0.0), (x + 0.92 * width, y)], colour.filled())
                    }))?,
                    Mark::Guide => plot.draw_series(DashedLineSeries::new(
                        points,
                        6,
                        5,
                        colour.stroke_width(1),
                    ))?,
                    Mark::Line => {
                        plot.draw_series(LineSeries::new(points, colour.stroke_width(2)))?
                    }
                };
                if !name.is_empty() {
                    legend.push(Key {
                        name: name.clone(),
                        colour: format!("#{:02x}{:02x}{:02x}", colour.0, colour.1, colour.2),
                    });
                }
            }
            area.present()?;
        }
        Ok(Figure { title: self.title.clone(), svg, legend })
    }
}
