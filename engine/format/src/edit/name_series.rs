//! Names that run on from one: 2nd Foot from 1st Foot, Legio V from Legio IV, B Company from A Company.

use std::ops::Range;

/// The names that follow one, without end. A name with nothing to count gets a number, from 2.
pub(crate) fn running_names(name: &str) -> impl Iterator<Item = String> + use<> {
    let (before, after, style, first) = match numeral_in(name) {
        Some(numeral) => (
            name[..numeral.place.start].to_owned(),
            name[numeral.place.end..].to_owned(),
            numeral.style,
            numeral.value,
        ),
        None => (format!("{name} "), String::new(), Style::Digits(1), 1),
    };
    (first + 1..).map(move |number| format!("{before}{}{after}", style.write(number)))
}

/// The part of a name that runs on.
fn numeral_in(name: &str) -> Option<Numeral> {
    match lettered(name) {
        // In II/10 it is the battalion that runs on, and not the regiment.
        Some(battalion) if name[battalion.place.end..].starts_with('/') => Some(battalion),
        lettered => arabic(name).or(lettered),
    }
}

#[derive(Clone, Copy)]
enum Style {
    /// At least so many.
    Digits(usize),
    Ordinal,
    Roman,
    Letter,
}

/// A number or a letter in a name.
struct Numeral {
    /// Its bytes of the name.
    place: Range<usize>,
    style: Style,
    value: usize,
}

impl Style {
    fn write(self, number: usize) -> String {
        match self {
            Self::Digits(least) => format!("{number:0least$}"),
            Self::Ordinal => match (number % 100, number % 10) {
                (11..=13, _) | (_, 0 | 4..) => format!("{number}th"),
                (_, last) => format!("{number}{}", ["st", "nd", "rd"][last - 1]),
            },
            Self::Roman => roman(number),
            Self::Letter => char::from(b'A' + ((number - 1) % 26) as u8)
                .to_string()
                .repeat(1 + (number - 1) / 26),
        }
    }
}

fn roman(number: usize) -> String {
    let mut numeral = "M".repeat(number / 1000);
    for (place, one, five, ten) in [
        (100, "C", "D", "M"),
        (10, "X", "L", "C"),
        (1, "I", "V", "X"),
    ] {
        numeral += &match number / place % 10 {
            4 => [one, five].concat(),
            9 => [one, ten].concat(),
            digit => five.repeat(digit / 5) + &one.repeat(digit % 5),
        };
    }
    numeral
}

/// The number that a name begins with, as a battalion's does, or else its last.
fn arabic(name: &str) -> Option<Numeral> {
    let is_digit = |sign: char| sign.is_ascii_digit();
    let at = if name.starts_with(is_digit) {
        0
    } else {
        name[..name.rfind(is_digit)?]
            .trim_end_matches(is_digit)
            .len()
    };
    let rest = name[at..].trim_start_matches(is_digit);
    let digits = &name[at..name.len() - rest.len()];
    let value = digits.parse::<u32>().ok()? as usize;
    let ending = rest
        .split(|sign: char| !sign.is_alphabetic())
        .next()
        .unwrap_or_default();
    let mut place = at..at + digits.len();
    let style = if matches!(ending, "st" | "nd" | "rd" | "th") {
        place.end += ending.len();
        Style::Ordinal
    } else if digits.starts_with('0') {
        Style::Digits(digits.len())
    } else {
        Style::Digits(1)
    };
    Some(Numeral {
        place,
        style,
        value,
    })
}

/// The first word that is a Roman numeral or one capital. A lone C, D or L is taken for a letter.
fn lettered(name: &str) -> Option<Numeral> {
    let mut at = 0;
    for part in name.split([' ', '/']) {
        let word = part.trim_end_matches(['.', ',']);
        let place = at..at + word.len();
        if word.starts_with(['I', 'V', 'X'])
            && let Some(value) = (1..50).find(|&number| roman(number) == word)
        {
            return Some(Numeral {
                place,
                style: Style::Roman,
                value,
            });
        }
        // A capital with a full stop is an initial.
        if let &[letter @ b'A'..=b'Z'] = word.as_bytes()
            && !name[place.end..].starts_with('.')
        {
            let value = usize::from(letter - b'A') + 1;
            return Some(Numeral {
                place,
                style: Style::Letter,
                value,
            });
        }
        at += part.len() + 1;
    }
    None
}
