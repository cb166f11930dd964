//! Names that run on from one: 2nd Foot from 1st Foot, Legio V from Legio IV, B Company from A Company.

/// The names that follow one, without end. A name with nothing to count gets a number, from 2.
pub(crate) fn running_names(name: &str) -> impl Iterator<Item = String> + use<> {
    // In II/10 it is the battalion that runs on, and not the regiment.
    let battalion = lettered(name).filter(|&(at, length, ..)| name[at + length..].starts_with('/'));
    let counted = battalion
        .or_else(|| arabic(name))
        .or_else(|| lettered(name));
    let (before, style, first, after) = match counted {
        Some((at, length, style, first)) => (
            name[..at].to_owned(),
            style,
            first,
            name[at + length..].to_owned(),
        ),
        None => (format!("{name} "), Style::Digits(1), 1, String::new()),
    };
    (first + 1..).map(move |number| format!("{before}{}{after}", style.write(number)))
}

#[derive(Clone, Copy)]
enum Style {
    /// At least so many.
    Digits(usize),
    Ordinal,
    Roman,
    Letter,
}

/// Where in a name its count is, how long, how it is written and what it stands at.
type Count = (usize, usize, Style, usize);

impl Style {
    fn write(self, number: usize) -> String {
        match self {
            Self::Digits(least) => format!("{number:0least$}"),
            Self::Ordinal => match (number % 100, number % 10) {
                (11..=13, _) | (_, 0 | 4..) => format!("{number}th"),
                (_, last) => format!("{number}{}", ["st", "nd", "rd"][last - 1]),
            },
            Self::Roman => {
                let digit = |digit: usize, [one, five, ten]: [&str; 3]| match digit {
                    4 => [one, five].concat(),
                    9 => [one, ten].concat(),
                    _ => five.repeat(digit / 5) + &one.repeat(digit % 5),
                };
                let places = [
                    (100, ["C", "D", "M"]),
                    (10, ["X", "L", "C"]),
                    (1, ["I", "V", "X"]),
                ];
                "M".repeat(number / 1000)
                    + &places
                        .map(|(place, signs)| digit(number / place % 10, signs))
                        .concat()
            }
            Self::Letter => char::from(b'A' + ((number - 1) % 26) as u8)
                .to_string()
                .repeat(1 + (number - 1) / 26),
        }
    }
}

/// The number that a name begins with, as a battalion's does, or else its last.
fn arabic(name: &str) -> Option<Count> {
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
    let number = digits.parse::<u32>().ok()? as usize;
    let ending = rest
        .split(|sign: char| !sign.is_alphabetic())
        .next()
        .unwrap_or_default();
    Some(match ending {
        "st" | "nd" | "rd" | "th" => (at, digits.len() + 2, Style::Ordinal, number),
        _ => (
            at,
            digits.len(),
            Style::Digits(if digits.starts_with('0') {
                digits.len()
            } else {
                1
            }),
            number,
        ),
    })
}

/// The first word that is a Roman numeral or one capital. A lone C, D or L is taken for a letter.
fn lettered(name: &str) -> Option<Count> {
    let mut next = 0;
    name.split([' ', '/']).find_map(|word| {
        let at = next;
        next += word.len() + 1;
        let word = word.trim_end_matches(['.', ',']);
        let roman = word
            .starts_with(['I', 'V', 'X'])
            .then(|| (1..50).find(|&number| Style::Roman.write(number) == word));
        match (roman.flatten(), word.as_bytes()) {
            (Some(number), _) => Some((at, word.len(), Style::Roman, number)),
            (_, &[letter @ b'A'..=b'Z']) if !name[at + 1..].starts_with('.') => {
                Some((at, 1, Style::Letter, usize::from(letter - b'A') + 1))
            }
            _ => None,
        }
    })
}
