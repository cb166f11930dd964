//! Small values that the file writes as text: dice, spans, colours, dates and costs.

use super::MoveClass;
use crate::document::{Date, Path};
use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize};
use std::{borrow::Cow, fmt, ops::RangeInclusive, str::FromStr};

/// Reads a type through `FromStr`, and marks it in the schema with a `format`.
macro_rules! written_as_text {
    ($($type:ident $tag:literal),*) => {$(
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
        impl JsonSchema for $type {
            fn inline_schema() -> bool { true }
            fn schema_name() -> Cow<'static, str> { stringify!($type).into() }
            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": "string", "format": $tag })
            }
        }
    )*};
}

written_as_text!(Die "die", Span "span", Turns "turns", Color "color", Day "date", Path "path");

/// The numbers from `low` to `high`: `1-3`, or `2` alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub low: i32,
    pub high: i32,
}

impl Span {
    pub fn contains(self, number: i32) -> bool {
        (self.low..=self.high).contains(&number)
    }
}

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (low, high) = text.split_once(['-', '–', '—']).unwrap_or((text, text));
        match (low.trim().parse::<u16>(), high.trim().parse::<u16>()) {
            (Ok(low), Ok(high)) if low <= high => Ok(Self {
                low: low.into(),
                high: high.into(),
            }),
            _ => Err("a span from low to high, such as “1-3”".into()),
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.low == self.high {
            write!(f, "{}", self.low)
        } else {
            write!(f, "{}-{}", self.low, self.high)
        }
    }
}

/// Some turns of a game: `4-6`, or `3, 6-7`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turns(pub Vec<Span>);

impl Turns {
    pub fn contains(&self, turn: u32) -> bool {
        self.0.iter().any(|span| span.contains(turn as i32))
    }

    /// The earliest of them.
    pub fn first(&self) -> i32 {
        self.0.iter().map(|span| span.low).min().unwrap_or(0)
    }
}

impl FromStr for Turns {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let spans: Result<_, _> = text.split([',', ';']).map(Span::from_str).collect();
        spans
            .map(Self)
            .map_err(|_| "turns from low to high, such as “4-6” or “3, 6-7”".into())
    }
}

impl fmt::Display for Turns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spans: Vec<_> = self.0.iter().map(Span::to_string).collect();
        f.write_str(&spans.join(", "))
    }
}

/// One die or the sum of several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Die {
    pub count: i32,
    pub faces: Span,
}

impl Default for Die {
    fn default() -> Self {
        Self {
            count: 1,
            faces: Span { low: 1, high: 6 },
        }
    }
}

impl Die {
    /// `d6`, `2d6`, or one die by its faces, such as `0-9`.
    fn read(text: &str) -> Option<Self> {
        let Some((count, high)) = text.trim().split_once(['d', 'D']) else {
            let faces = text.parse().ok()?;
            return Some(Self { count: 1, faces });
        };
        let count = if count.is_empty() {
            1
        } else {
            count.parse().ok()?
        };
        let faces = Span {
            low: 1,
            high: high.parse().ok()?,
        };
        Some(Self { count, faces })
    }

    fn is_allowed(self) -> bool {
        (1..=10).contains(&self.count) && self.faces.low < self.faces.high && self.faces.high <= 100
    }

    /// From the lowest roll to the highest.
    pub fn totals(self) -> RangeInclusive<i32> {
        self.count * self.faces.low..=self.count * self.faces.high
    }

    /// Whether every possible roll falls within the span.
    pub fn always_within(self, span: Span) -> bool {
        span.contains(*self.totals().start()) && span.contains(*self.totals().end())
    }

    /// The chance of a total within the span, for showing. No rule depends on it.
    pub fn chance(self, span: Span) -> f64 {
        self.chances()
            .filter(|&(total, _)| span.contains(total))
            .fold(0.0, |sum, (_, chance)| sum + chance)
    }

    /// Each total with its chance.
    pub(crate) fn chances(self) -> impl Iterator<Item = (i32, f64)> {
        let faces = (self.faces.high - self.faces.low + 1) as usize;
        let mut chances = vec![1.0];
        for _ in 0..self.count {
            let mut next = vec![0.0; chances.len() + faces - 1];
            for (total, chance) in chances.iter().enumerate() {
                for sum in &mut next[total..total + faces] {
                    *sum += chance / faces as f64;
                }
            }
            chances = next;
        }
        self.totals().zip(chances)
    }
}

impl FromStr for Die {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match Self::read(text) {
            Some(die) if die.is_allowed() => Ok(die),
            _ => Err(
                "a die such as “d6”, “2d6” or “0-9” (at most ten dice, with faces up to 100)"
                    .into(),
            ),
        }
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.count, self.faces.low) {
            (1, 1) => write!(f, "d{}", self.faces.high),
            (1, _) => write!(f, "{}", self.faces),
            (count, _) => write!(f, "{count}d{}", self.faces.high),
        }
    }
}

/// Red, green, blue and opacity. The file writes opaque colours as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// The opaque colour `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self([r, g, b, 255])
    }

    /// With its opacity multiplied.
    pub fn faded(self, opacity: f64) -> Self {
        let Self([r, g, b, a]) = self;
        Self([r, g, b, (f64::from(a) * opacity) as u8])
    }

    /// With a share, from 0 to 1, of another colour.
    pub fn mixed(self, other: Self, share: f64) -> Self {
        Self(std::array::from_fn(|i| {
            (f64::from(self.0[i]) * (1.0 - share) + f64::from(other.0[i]) * share).round() as u8
        }))
    }

    /// Whether white shows better on it than black.
    pub fn is_dark(self) -> bool {
        let [r, g, b, _] = self.0.map(u32::from);
        299 * r + 587 * g + 114 * b < 145_000
    }
}

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text
            .trim()
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6);
        let rgb = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        rgb.map(Self::hex)
            .ok_or_else(|| "a colour such as “#2f5c9e”".into())
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b, _] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}

/// The date of an addendum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(Date);

impl std::hash::Hash for Day {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.0.year, self.0.month, self.0.day).hash(state);
    }
}

impl Day {
    /// The day as people write it: 15 Jun 2025.
    pub fn in_words(self) -> String {
        format!("{} {} {}", self.0.day, &self.month()[..3], self.0.year)
    }

    /// 15 June 2025.
    pub fn in_full(self) -> String {
        format!("{} {} {}", self.0.day, self.month(), self.0.year)
    }

    fn month(self) -> &'static str {
        Self::MONTHS[usize::from(self.0.month + 11) % 12]
    }

    pub const MONTHS: [&str; 12] = [
        "January",
        "February",
        "March",
        "April",
        "May",
        "June",
        "July",
        "August",
        "September",
        "October",
        "November",
        "December",
    ];
}

impl From<Day> for crate::document::Value {
    fn from(day: Day) -> Self {
        Self::Date(day.0.into())
    }
}

impl FromStr for Day {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let date = text
            .trim()
            .parse::<toml::value::Datetime>()
            .ok()
            .and_then(|moment| moment.date);
        date.map(Self)
            .ok_or_else(|| "a date written year first, such as 2025-06-15".into())
    }
}

impl serde::Serialize for Day {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One value, or a list of them.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub enum OneOrMany<T> {
    One(T),
    Many(Vec<T>),
}

impl<T> Default for OneOrMany<T> {
    fn default() -> Self {
        Self::Many(Vec::new())
    }
}

impl<T> std::ops::Deref for OneOrMany<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match self {
            Self::One(one) => std::slice::from_ref(one),
            Self::Many(many) => many,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Forbidden {
    No,
}

/// Movement points, or "no" where a unit may not go.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Cost {
    Points(#[schemars(range(min = 0, max = 9999))] f64),
    Forbidden(Forbidden),
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Points(points) => write!(f, "{points}"),
            Self::Forbidden(_) => write!(f, "no"),
        }
    }
}

/// One cost for all, or a cost for each way of moving.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum MoveCost {
    Same(Cost),
    ByClass(
        #[schemars(extend("propertyNames" = { "format": "move-class" }))] IndexMap<MoveClass, Cost>,
    ),
}

impl MoveCost {
    /// The cost for one way of moving, if the chart gives one.
    pub fn for_class(&self, class: Option<&MoveClass>) -> Option<Cost> {
        match self {
            Self::Same(cost) => Some(*cost),
            Self::ByClass(costs) => costs.get(class?).copied(),
        }
    }
}
